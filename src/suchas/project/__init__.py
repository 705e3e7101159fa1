"""The public API. Whatever is heavy is imported only by the verb that needs it."""
