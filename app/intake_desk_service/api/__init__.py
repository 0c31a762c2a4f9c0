"""HTTP. Routes translate and hand over to the desk."""
