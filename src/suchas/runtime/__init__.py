"""Where stages run and what they keep: workers, the cache and progress."""
