from small_world import diseases, genes  # noqa: F401
