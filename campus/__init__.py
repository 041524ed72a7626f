import os

# Set before NumPy is imported. Our matrices are small, and its idle threads would spin on other cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
