"""The public site. A view takes a `Page`, builds sections from components, and returns `page.show(...)`."""
