"""What a weapon's name says of it, for when nothing else does."""

import re

_BOWS = r"(?:long|short|great|horse|cross|war|hand)?bow|arbalest|(?:staff)?sling(?:shot)?|dart|arrow"
_GUNS = (
    r"(?:hand|shot|machine|submachine|scatter|tommy|blow|spear|flare)?gun|pistol|revolver|rifle|carbine|musket|"
    r"derringer|luger|thompson|smg|automatic|firearm|blunderbuss|arquebus|flintlock|gauge"
)
_CALIBRE = r"(?<!\w)\.\d\d|\d ?mm\b"

_MISSILE = re.compile(rf"\b(?:{_BOWS}|{_GUNS})s?\b|{_CALIBRE}", re.IGNORECASE)
_USED_AS_A_CLUB = re.compile(r"butts?\b|whip|\bbayonet", re.IGNORECASE)


def is_missile(name: str) -> bool:
    """Whether it is named as a bow, a sling, a dart or a gun: `Longbow`, but not `Elbow` or `Rifle butt`."""
    return bool(_MISSILE.search(name)) and not _USED_AS_A_CLUB.search(name)
