"""The gate for CI: does each row's answer say what its reference says?"""
