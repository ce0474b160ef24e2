"""What the book's owner does besides scoring: each task is one function, with a route and a form."""
