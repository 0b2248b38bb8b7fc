"""Labels the positions that games.mjs sends with one of KataGo's networks, and stores them for fit.py.

The network is a text file of format version 8. It is asked under Japanese rules and is told no earlier moves, so it
cannot assume that the players have left nothing large.
"""

import gzip
import sys
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F

CLOSE = 10
# A change of komi by six points changes the lead that the network sees by only five.
STRETCH = 1.2
HINTS = 24
BATCHES_IN_A_FILE = 200


class Teacher:
    """Reads the layers in the order of the file. Each reader returns a function."""

    def __init__(self, path):
        self.words = iter(gzip.open(path, "rt").read().split())
        _, version, _, _, _, blocks, *_ = self.take(11)
        if version != "8":
            sys.exit(f"{path} has format version {version}, not 8")
        self.first, self.setting = self.conv(), self.matrix()
        self.blocks = [self.block() for _ in range(int(blocks))]
        self.last = self.norm()
        self.take(1)
        self.policy = [self.conv(), self.conv(), self.norm(), self.matrix(), self.norm(), self.conv(), self.matrix()]
        self.take(1)
        self.value = [self.conv(), self.norm(), self.matrix(), self.bias()]
        self.take(1)
        self.matrix(), self.bias()
        self.value += [self.matrix(), self.bias(), self.conv()]

    def take(self, count):
        return [next(self.words) for _ in range(count)]

    def floats(self, *shape):
        return torch.tensor(np.array(self.take(int(np.prod(shape))), dtype=np.float32)).view(shape)

    def conv(self):
        shape = [int(word) for word in self.take(7)[1:5]]
        weights = self.floats(*shape).permute(3, 2, 0, 1).contiguous(memory_format=torch.channels_last)
        kinds = {torch.float32: weights, torch.bfloat16: weights.bfloat16()}
        return lambda x: F.conv2d(x, kinds[x.dtype], padding=shape[0] // 2)

    def matrix(self):
        weights = self.floats(*[int(word) for word in self.take(3)[1:]])
        return lambda x: x @ weights

    def bias(self):
        bias = self.floats(int(self.take(2)[1]))
        return lambda x: x + bias

    def norm(self):
        """With the activation that follows it."""
        _, count, epsilon, scaled, biased = self.take(5)
        mean, variance = self.floats(int(count), 1, 1), self.floats(int(count), 1, 1)
        scale = (self.floats(int(count), 1, 1) if scaled == "1" else 1) / (variance + float(epsilon)).sqrt()
        bias = (self.floats(int(count), 1, 1) if biased == "1" else 0) - mean * scale
        self.take(1)
        return lambda x: torch.addcmul(bias.to(x.dtype), x, scale.to(x.dtype)).relu_()

    def block(self):
        kind, _ = self.take(2)
        norm, conv = self.norm(), self.conv()
        side = [self.conv(), self.norm(), self.matrix()] if kind == "gpool_block" else None
        second_norm, second_conv = self.norm(), self.conv()

        def run(x):
            active = norm(x)
            middle = conv(active)
            if side:
                middle += side[2](pooled(side[1](side[0](active).float())))[:, :, None, None].to(x.dtype)
            return x.add_(second_conv(second_norm(middle)))

        return run

    def __call__(self, planes, komi):
        def any_of(*bits):
            return planes & sum(1 << bit for bit in bits) != 0

        inputs = torch.zeros(*planes.shape, 22, dtype=torch.bfloat16)
        sources = {0: [0], 1: range(1, 6), 2: range(6, 11), 3: [1, 6], 4: [2, 7], 5: [3, 8], 6: [11], 17: [15]}
        for plane, bits in {**sources, 14: [14], 15: [14], 16: [14]}.items():
            inputs[..., plane] = any_of(*bits)
        setting = torch.zeros(len(planes), 19)
        setting[:, 5] = komi / 20
        setting[:, 9:11] = 1
        x = self.first(inputs.permute(0, 3, 1, 2)) + self.setting(setting)[:, :, None, None].bfloat16()
        for block in self.blocks:
            x = block(x)
        trunk = self.last(x.float())

        near, far, far_norm, spread, near_norm, to_logits, to_pass = self.policy
        whole = pooled(far_norm(far(trunk)))
        logits = to_logits(near_norm(near(trunk) + spread(whole)[:, :, None, None])).flatten(1)
        logits[any_of(*range(1, 12), 16).flatten(1)] = -1000
        conv, norm, hidden, hidden_bias, to_scores, scores_bias, to_owners = self.value
        local = norm(conv(trunk))
        mean, size = local.mean((2, 3)), (planes.shape[1] - 14) / 10
        summary = hidden_bias(hidden(torch.cat([mean, mean * size, mean * (size * size - 0.1)], 1))).relu()
        lead = 20 * STRETCH * scores_bias(to_scores(summary))[:, 2]
        return torch.cat([logits, to_pass(whole)], 1), lead, to_owners(local).flatten(1).tanh(), trunk


def pooled(x):
    mean = x.mean((2, 3))
    return torch.cat([mean, mean * (x.shape[2] - 14) / 10, x.amax((2, 3))], 1)


def hints_of(trunk, path):
    """The main components of the teacher's last layer, which tell the pupil far more than its answers alone."""
    rows = (trunk - trunk.mean((2, 3), keepdim=True)).permute(0, 2, 3, 1).flatten(1, 2)
    if not path.exists():
        variances, axes = torch.linalg.eigh(rows.flatten(0, 1).T.cov())
        torch.save(axes[:, -HINTS:] / variances[-HINTS:].sqrt(), path)
    return (rows @ torch.load(path) * 16).round().clamp(-127, 127).to(torch.int8)


def main(network, folder, seed):
    torch.set_num_threads(1)
    teacher, folder, kept, written = Teacher(network), Path(folder), [], 0
    while header := sys.stdin.buffer.read(8):
        size, count = np.frombuffer(header, np.int32).tolist()
        area = size * size
        rows = torch.frombuffer(bytearray(sys.stdin.buffer.read(4 * count * (2 * area + 1))), dtype=torch.int32)
        planes, parts, komi = rows.view(count, -1).split([area, area, 1], 1)
        logits, lead, owners, trunk = teacher(planes.view(count, size, size), komi[:, 0])
        sys.stdout.buffer.write(torch.cat([logits, lead[:, None]], 1).numpy().tobytes())
        sys.stdout.buffer.flush()
        labels = {
            "planes": planes,
            "parts": parts.short(),
            "logits": logits.half(),
            "score": lead - komi[:, 0],
            "owners": owners.half(),
            "hints": hints_of(trunk, folder / "axes"),
        }
        kept.append({name: label[lead.abs() < CLOSE] for name, label in labels.items()})
        if len(kept) == BATCHES_IN_A_FILE:
            draft = folder / f"{seed}.draft"
            torch.save({name: torch.cat([each[name] for each in kept]) for name in labels}, draft)
            draft.rename(folder / f"{size}-{seed}-{written}.pt")
            kept, written = [], written + 1


if __name__ == "__main__":
    with torch.no_grad():
        main(*sys.argv[1:])
