"""Timed reading studies: how good must a network be before it beats the articles?"""
