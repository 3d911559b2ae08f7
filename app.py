"""The SentSim app: `streamlit run app.py`."""

from sentsim_core.scoring.workers import tune_process

if __name__ == "__main__":
    tune_process()
    from pages import main

    main()
