"""Fits the network of src/go/network to the positions that games.mjs stores, and writes weights.ts.

Usage, from the project's root: python scripts/network/fit.py FOLDER MINUTES [OUTPUT]
It needs PyTorch, and takes in new files of FOLDER as they appear. Stopped and started again, it goes on from its last
checkpoint. The layers must agree with src/go/network/assembly/layers.ts.
"""

import base64
import copy
import random
import sys
import time
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import nn

PLANES, CHANNELS, BLOCKS, SHARED, HEAD, HINTS = 24, 48, 6, 16, 32, 24
PIECE_POINTS, PIECES = 6000, 3
PACE, SLOW_PACE, DECAY = 0.012, 0.002, 0.02
# The outputs at each point. The last three are summed or averaged over the board.
LOGIT, OWNER, SCORE, DOUBT, PASS, OUTPUTS = range(6)


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        self.first = nn.Conv2d(PLANES, CHANNELS, 3, padding=1)
        self.layers = nn.ModuleList(nn.Conv2d(CHANNELS, CHANNELS, 3, padding=1) for _ in range(2 * BLOCKS))
        self.whole = nn.Linear(CHANNELS, CHANNELS)
        self.head = nn.Conv2d(CHANNELS, HEAD, 1)
        self.outputs = nn.Linear(HEAD, OUTPUTS)
        # These two only help the fit, and are not written.
        self.soft = nn.Linear(HEAD, 1)
        self.hints = nn.Conv2d(CHANNELS, HINTS, 1)
        with torch.no_grad():
            for i, layer in enumerate([self.first, *self.layers]):
                nn.init.kaiming_normal_(layer.weight).mul_(0.3 if i > 0 and i % 2 == 0 else 1)
                layer.bias.zero_()
            self.outputs.weight.mul_(0.1)

    def forward(self, planes, parts):
        count, size, _ = planes.shape
        parts = (parts + size * size * torch.arange(count)[:, None, None]).flatten()
        bits = (planes[..., None] >> torch.arange(PLANES, dtype=torch.int32)) & 1
        with torch.autocast("cpu", torch.bfloat16):
            x = self.first(bits.bfloat16().permute(0, 3, 1, 2))
            for block in range(BLOCKS):
                active = x.relu()
                if block == BLOCKS - 2:
                    x = x + self.whole(F.adaptive_max_pool2d(active, 1).flatten(1))[:, :, None, None]
                middle = self.layers[2 * block](active).relu_()
                if block % 2 == 1:
                    middle = Share.apply(middle, parts)
                x = self.layers[2 * block + 1](middle).add_(x)
            x = x.relu()
            head, hints = self.head(x).relu_(), self.hints(x)
        head = head.permute(0, 2, 3, 1).flatten(1, 2).float()
        return self.outputs(head), self.soft(head)[..., 0], hints.permute(0, 2, 3, 1).flatten(1, 2).float()


class Share(torch.autograd.Function):
    """Gives each point the mean of the first channels over its chain or empty area. That is its own transpose."""

    @staticmethod
    def spread(x, parts):
        x = x.clone(memory_format=torch.channels_last)
        rows = x.permute(0, 2, 3, 1).view(-1, CHANNELS)[:, :SHARED]
        sums = torch.zeros(rows.shape).scatter_add_(0, parts[:, None].expand(rows.shape), rows.float())
        rows.copy_((sums / torch.bincount(parts, minlength=len(parts)).clamp(min=1)[:, None]).index_select(0, parts))
        return x

    @staticmethod
    def forward(context, x, parts):
        context.parts = parts
        return Share.spread(x, parts)

    @staticmethod
    def backward(context, gradient):
        return Share.spread(gradient, context.parts), None


def turned(label, size, symmetry):
    square = label.view(len(label), size, size, *label.shape[2:])
    square = square.flip([axis for axis in (1, 2) if symmetry & axis])
    return (square.transpose(1, 2) if symmetry & 4 else square).flatten(1, 2)


def losses(network, size, labels, symmetry):
    planes, parts, logits, owners, hints = (
        turned(label, size, symmetry)
        for label in [labels["planes"], labels["parts"], labels["logits"][:, :-1], labels["owners"], labels["hints"]]
    )
    outputs, soft, guessed = network(planes.view(-1, size, size), parts.view(-1, size, size).long())
    wanted = torch.cat([logits, labels["logits"][:, -1:]], 1).float()
    passing = 8 * outputs[..., PASS].mean(1, keepdim=True)

    def divergence(own, temperature):
        own = torch.cat([own, passing / temperature], 1).masked_fill(wanted < -500, -1000).log_softmax(1)
        return F.kl_div(own, (wanted / temperature).softmax(1), reduction="batchmean")

    owned = outputs[..., OWNER].tanh()
    error = (owned.detach() + outputs[..., SCORE] / 4).sum(1) - labels["score"]
    error = error + 0.3 * (owned - owned.detach()).sum(1)
    doubt = (0.25 + F.softplus(2 * outputs[..., DOUBT] - 4).sum(1)).sqrt()
    miss = (error.square() + 0.25).sqrt()
    return {
        "policy": divergence(outputs[..., LOGIT], 1),
        "soft": divergence(soft, 3),
        "owners": F.binary_cross_entropy_with_logits(2 * outputs[..., OWNER], (owners.float() + 1) / 2) * size * size,
        "score": (miss / doubt.detach().sqrt()).mean(),
        "doubt": (miss.detach() / doubt + doubt.log()).mean(),
        "hints": F.mse_loss(guessed, hints / 16) if symmetry == 0 else torch.zeros(()),
        "median error": error.detach().abs().median(),
    }


class Positions:
    """About one file in thirty is kept out of the fit, to measure it. Large boards are drawn more often."""

    def __init__(self, folder):
        self.folder, self.seen, self.files, self.unseen = folder, set(), {}, {}

    def refresh(self):
        for path in sorted(set(self.folder.glob("*-*.pt")) - self.seen):
            self.seen.add(path)
            size, _, number = map(int, path.stem.split("-"))
            (self.unseen if number % 61 < 2 and number > 3 else self.files).setdefault(size, []).append(
                torch.load(path)
            )

    def piece(self):
        size = random.choices(list(self.files), [len(files) * size for size, files in self.files.items()])[0]
        picks = [
            (file, random.randrange(len(file["score"])))
            for file in random.choices(self.files[size], k=PIECE_POINTS // size**2)
        ]
        return size, {name: torch.stack([file[name][i] for file, i in picks]) for name in picks[0][0]}


def orthogonal(update):
    """The step of the optimiser Muon: nearly the closest orthogonal matrices, by the iteration of Newton and Schulz."""
    x = (update / (update.norm(dim=(1, 2), keepdim=True) + 1e-9)).bfloat16()
    for _ in range(5):
        square = x @ x.mT
        x = 3.4445 * x + (2.0315 * square @ square - 4.775 * square) @ x
    return x.float()


def write(network, path):
    """First the small layers, as floats. Then each 3×3 layer: its outputs' scales and biases, and weights in bytes."""
    parts = []
    for layer in [network.whole, network.head, network.outputs]:
        parts += [layer.bias, layer.weight.flatten(1).T]
    for layer in [network.first, *network.layers]:
        weights = layer.weight.permute(2, 3, 1, 0)
        scales = weights.abs().amax((0, 1, 2)) / 127
        parts += [scales, layer.bias, (weights / scales).round().to(torch.int8)]
    text = base64.encodebytes(b"".join(part.detach().contiguous().numpy().tobytes() for part in parts)).decode()
    heading = "// Written by scripts/network/fit.py: the weights of assembly/layers.ts."
    path.write_text(f"{heading}\nexport const WEIGHTS: string = `\n{text}`;\n")


def main(folder, minutes, output="src/go/network/weights.ts"):
    torch.set_num_threads(1)
    positions, checkpoint = Positions(Path(folder)), Path(folder) / "checkpoint"
    network = Network().to(memory_format=torch.channels_last)
    square = [layer.weight for layer in network.layers]
    others = [each for each in network.parameters() if all(each is not weight for weight in square)]
    adam = torch.optim.AdamW(others, SLOW_PACE, (0.9, 0.99), weight_decay=0.01, fused=True)
    momentum, steps, spent = torch.zeros(len(square), CHANNELS, 9 * CHANNELS), 0, 0
    if checkpoint.exists():
        weights, moments, momentum, steps, spent = torch.load(checkpoint)
        network.load_state_dict(weights)
        adam.load_state_dict(moments)
    average, start, saved = copy.deepcopy(network), time.time() - spent, time.time()
    positions.refresh()
    while (done := (time.time() - start) / 60 / float(minutes)) < 1:
        steps += 1
        pace = min(steps / 100, 1.02 - done)
        shares = {
            "policy": 1,
            "soft": 4,
            "owners": 0.12,
            "score": 0.5,
            "doubt": 0.1,
            "hints": 6 * max(0, 1 - 1.5 * done),
        }
        for _ in range(PIECES):
            found = losses(network, *positions.piece(), random.randrange(8) if random.random() < 0.7 + done / 2 else 0)
            sum(share * found[name] for name, share in shares.items()).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 30)
        with torch.no_grad():
            gradient = torch.stack([weight.grad.flatten(1) for weight in square])
            momentum.lerp_(gradient, 0.05)
            for weight, update in zip(square, orthogonal(gradient.lerp(momentum, 0.95))):
                weight.mul_(1 - pace * PACE * DECAY).sub_(update.view(weight.shape), alpha=pace * PACE)
            adam.param_groups[0]["lr"] = pace * SLOW_PACE
            adam.step()
            network.zero_grad()
            if steps % 10 == 0:
                for mean, weight in zip(average.parameters(), network.parameters()):
                    mean.lerp_(weight, max(0.03, 50 / (steps + 50)))
        if time.time() - saved > min(180, 20 * float(minutes)):
            saved = time.time()
            positions.refresh()
            torch.save([network.state_dict(), adam.state_dict(), momentum, steps, saved - start], checkpoint)
            write(average, Path(output))
            report(average, positions, steps)
    write(average, Path(output))
    report(average, positions, steps)


@torch.no_grad()
def report(network, positions, steps):
    file = positions.unseen.get(19, positions.files[19])[0]
    found = losses(network, 19, {name: label[::7] for name, label in file.items()}, 0)
    count = sum(len(file["score"]) for files in positions.files.values() for file in files)
    print(f"{steps} steps, {count} positions:", *(f"{name} {loss:.3f}" for name, loss in found.items()), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
