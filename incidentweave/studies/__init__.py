"""Timed reading studies (Feng and Allan, section 4.3): their material, design and analysis."""
