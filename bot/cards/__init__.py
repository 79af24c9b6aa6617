"""All wording: events become stories, and stories become cards that fit Discord."""
