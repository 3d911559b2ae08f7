"""The SentSim app: `streamlit run app.py`."""

from sentsim_core.ui import shell

if __name__ == "__main__":
    shell.main()
