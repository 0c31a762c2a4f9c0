"""The tools' results as a colleague would write them, in Spanish and English."""
