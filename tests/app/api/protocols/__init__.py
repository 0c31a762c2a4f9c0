"""A package, so that the desks its tests share stop when those tests end."""
