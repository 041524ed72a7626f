import spaces  # noqa: F401  (keeps the old import paths of moved modules)
