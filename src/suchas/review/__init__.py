"""What people decide, and what players answer."""
