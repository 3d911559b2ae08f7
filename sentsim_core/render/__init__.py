"""Results as HTML and charts, with no Streamlit. The app, notebooks and reports all use it."""
