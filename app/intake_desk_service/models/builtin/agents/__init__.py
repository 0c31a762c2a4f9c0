"""Stage 6: carrying a plan out, as the supervisor and as a specialist."""
