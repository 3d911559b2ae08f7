"""Data in, HTML or a chart specification out. Nothing here calls Streamlit, so reports use it too."""
