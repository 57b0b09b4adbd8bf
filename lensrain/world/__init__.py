"""Rain that falls through a 3D scene, after "Rain It In": simulation/ moves it, and render/ draws it."""
