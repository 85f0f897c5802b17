"""One picture a lesson. Each module has `draw(result, look, caption)`."""
