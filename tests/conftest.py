from hypothesis import HealthCheck, Phase, settings

# Shrinking a failed evening of random play takes minutes, so only the thorough profile does it.
settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.explicit, Phase.generate],
)
settings.register_profile(
    "thorough",
    parent=settings.get_profile("quick"),
    derandomize=False,
    max_examples=10_000,
    phases=[Phase.explicit, Phase.generate, Phase.shrink],
)
settings.load_profile("quick")
