"""People together: several classes or networks as one, and the taste groups within one."""
