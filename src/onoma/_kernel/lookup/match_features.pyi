MATCH_FEATURES: tuple[str, ...]
