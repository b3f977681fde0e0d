"""What runs the core form. Each knows the core and the machine, and never the checker."""
