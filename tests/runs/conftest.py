from small_world import diseases, genes, run  # noqa: F401
