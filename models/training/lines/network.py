"""The line network, with its input features and its ONNX import and export.

It is a small U-Net that marks a figure's straight lines, circles, corners and dots, and nothing else in the picture.
"""

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from common import FloatImage, Pixels

# Red, green, blue, local detail, and a mask that is 1 wherever there is picture.
INPUT_CHANNELS = 5
# Straight lines, circles, corners and dots.
OUTPUT_MAPS = 4
# The network's total downsampling. The input's width and height must be multiples of it.
STRIDE = 32
# The significant bits of a stored weight. Each one adds about 100 kB to the compressed file; fewer round the weights
# more coarsely.
WEIGHT_BITS = 6
# The significant bits of a 16-bit float.
FLOAT16_BITS = 11


def local_mean(plane: FloatImage, radius: int) -> FloatImage:
    """The mean over a square window around each pixel, counting only pixels inside the image."""
    size = (2 * radius + 1, 2 * radius + 1)
    total, count = (cv2.boxFilter(p, -1, size, borderType=cv2.BORDER_CONSTANT) for p in (plane, np.ones_like(plane)))
    return np.asarray(total / count, np.float32)


def features(picture: Pixels) -> FloatImage:
    """The network's input for a picture. `src/vision/heatmaps/features.rs` must compute the same."""
    colours = picture.astype(np.float32) - np.array(cv2.mean(picture)[:3], np.float32)
    grey = (colours[..., 0] + colours[..., 1] + colours[..., 2]) / 3
    detail = np.asarray(grey - local_mean(np.asarray(grey, np.float32), 7), np.float32)
    detail /= 2 * np.sqrt(np.maximum(local_mean(detail * detail, 15), 0)) + 3
    colours /= 2 * float(np.sqrt(np.mean(colours * colours))) + 4
    return np.dstack([colours, detail, np.ones_like(detail)])


def conv_bn_relu(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, size, stride, 1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs, momentum=0.03), nn.ReLU(inplace=True))


class Residual(nn.Module):  # type: ignore[misc]  # PyTorch's stubs are not installed.
    """A residual block that starts as the identity. It widens the receptive field at little cost."""

    def __init__(self, width: int, inner: int) -> None:
        super().__init__()
        self.change = nn.Sequential(conv_bn_relu(width, inner), conv_bn_relu(inner, width)[:2])
        nn.init.zeros_(self.change[1][1].weight)

    def forward(self, x: Tensor) -> Tensor:
        return self.change(x) + x


class LineNet(nn.Module):  # type: ignore[misc]  # PyTorch's stubs are not installed.
    """The U-Net. It works at half resolution and below, and outputs each 2×2 block of a map as four logits."""

    def __init__(self, widths: tuple[int, ...] = (16, 32, 48, 64, 80)) -> None:
        super().__init__()
        pairs = list(zip(widths, widths[1:], strict=False))
        first = nn.Sequential(conv_bn_relu(INPUT_CHANNELS, widths[0], 2, 4), conv_bn_relu(widths[0], widths[0]))
        self.down = nn.ModuleList(
            [first] + [nn.Sequential(conv_bn_relu(a, b, 2), conv_bn_relu(b, b)) for a, b in pairs]
        )
        self.down[-1].extend(
            [conv_bn_relu(widths[-1], widths[-1]), Residual(widths[-1], 112), Residual(widths[-1], 112)]
        )
        self.narrow = nn.ModuleList([nn.Conv2d(b, a, 1) for a, b in reversed(pairs)])
        self.up = nn.ModuleList([conv_bn_relu(a, a) for a, _ in reversed(pairs)])
        self.wider = nn.ModuleList([Residual(widths[3], 64), Residual(widths[2], 32), nn.Identity(), nn.Identity()])
        self.head = nn.Conv2d(widths[0], 4 * OUTPUT_MAPS, 3, padding=1)
        nn.init.constant_(self.head.bias, -3)

    def forward(self, canvas: Tensor) -> Tensor:
        levels = [canvas]
        for stage in self.down:
            levels.append(stage(levels[-1]))
        x = levels.pop()
        for narrow, up, wider in zip(self.narrow, self.up, self.wider, strict=True):
            x = wider(up(functional.interpolate(narrow(x), scale_factor=2.0) + levels.pop()))
        return self.head(x)


def load_from_onnx(net: nn.Module, path: str, canvases: Tensor) -> None:
    """Loads the weights of an exported network into `net`.

    Export folds each batch normalisation into its convolution. This separates them again, using the statistics of the
    sample inputs in `canvases`.
    """
    model = onnx.load(path)
    stored = {w.name: torch.tensor(onnx.numpy_helper.to_array(w)).float() for w in model.graph.initializer}
    folded = iter([[stored[name] for name in node.input[1:]] for node in model.graph.node if node.op_type == "Conv"])
    pending: list[Tensor] = []

    def set_convolution(convolution: nn.Conv2d, _: tuple[Tensor]) -> None:
        weight, bias = next(folded)
        if convolution.bias is None:
            pending[:] = weight.flatten(1).norm(dim=1) + 1e-6, bias
            convolution.weight.copy_(weight / pending[0].view(-1, 1, 1, 1))
        else:
            convolution.weight.copy_(weight)
            convolution.bias.copy_(bias)

    def set_normalisation(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        (gain, bias) = pending
        (variance, mean) = torch.var_mean(inputs[0], (0, 2, 3))
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance)
        norm.weight.copy_(gain * (variance + norm.eps).sqrt())
        norm.bias.copy_(bias + gain * mean)

    # The file has the convolutions in the order in which they run.
    setters = {nn.Conv2d: set_convolution, nn.BatchNorm2d: set_normalisation}
    hooks = [part.register_forward_pre_hook(setters[type(part)]) for part in net.modules() if type(part) in setters]
    with torch.no_grad():
        net.eval()(canvases)
    for hook in hooks:
        hook.remove()
    net.train()


def export(net: nn.Module, path: str) -> None:
    """Writes the network as ONNX, with quantised weights."""
    torch.onnx.export(
        net.eval(),
        (torch.zeros(1, INPUT_CHANNELS, 2 * STRIDE, 2 * STRIDE),),
        path,
        input_names=["canvas"],
        output_names=["maps"],
        dynamic_axes={"canvas": {2: "height", 3: "width"}, "maps": {2: "rows", 3: "columns"}},
        dynamo=False,
    )
    quantise_weights(path, WEIGHT_BITS)


def quantise_weights(path: str, bits: int = FLOAT16_BITS) -> None:
    """Stores a model's weights as 16-bit floats with `bits` significant bits, to keep the page's download small."""
    model = onnx.load(path)
    for weights in model.graph.initializer:
        values = onnx.numpy_helper.to_array(weights).astype(np.float32)
        # A bias is added once, so its error does not average out.
        steps = 2 ** (bits if values.ndim > 1 else FLOAT16_BITS)
        fraction, exponent = np.frexp(values)
        rounded = np.ldexp(np.rint(fraction * steps) / steps, exponent).astype(np.float16)
        weights.CopyFrom(onnx.numpy_helper.from_array(rounded, weights.name))
    for tensor in (*model.graph.input, *model.graph.output):
        tensor.type.tensor_type.elem_type = onnx.TensorProto.FLOAT16
    onnx.checker.check_model(model, full_check=True)
    onnx.save(model, path)
