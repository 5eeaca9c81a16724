"""The teacher's commands, one module each, named as the command is typed. A kit holds none of them."""
