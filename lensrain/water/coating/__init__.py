"""Water that coats the glass, and is kept on its grid: mist, veil and film."""
