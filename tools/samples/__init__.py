"""Makes the bundled sample files. The same library and ffmpeg versions give the same bytes."""
