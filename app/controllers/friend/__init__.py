"""Games with a friend on another device."""
