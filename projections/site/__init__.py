"""A season as web pages. The service shows them as they are asked for, and `write_site` writes them all."""
