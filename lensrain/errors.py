"""The one error type of lensrain's own. Bad arguments raise ValueError or TypeError."""


class GLError(RuntimeError):
    """OpenGL cannot do the work: there is no context, it is too old, or the driver refused a shader."""
