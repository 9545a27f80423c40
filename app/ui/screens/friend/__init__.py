"""The screens for playing a friend on another device."""
