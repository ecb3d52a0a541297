"""devices.py tensorflow|torch FILE: writes the GPUs that the framework can use into FILE."""
import sys

framework, output = sys.argv[1:]
if framework == "tensorflow":
    import tensorflow

    devices = tensorflow.config.list_physical_devices("GPU")
else:
    import torch

    devices = [torch.cuda.get_device_name(i) for i in range(torch.cuda.device_count())]
with open(output, "w") as file:
    print(framework, *devices, file=file)
sys.exit(0 if devices else framework + " sees no GPU")
