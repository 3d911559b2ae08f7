"""The app's parts: the only Streamlit code in the package."""
