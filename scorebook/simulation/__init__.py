"""Games that the program plays by itself, with its own dice and managers."""
