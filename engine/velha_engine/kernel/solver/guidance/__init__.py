"""What the solver tries first. Nothing here can change its answer."""
