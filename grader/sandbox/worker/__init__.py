"""What runs inside the worker. It starts once per submission, so it imports as little as it can."""
