"""The teacher's last word on a mark."""
