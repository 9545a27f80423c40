"""Quiet sounds, made with Web Audio."""

from typing import Any, Literal, NamedTuple

from app.browser.dom import window

Sound = Literal["move", "capture", "check", "end", "reward", "low-time"]


class _Tone(NamedTuple):
    delay: float
    length: float
    hertz: float
    final_hertz: float
    volume: float


# A short, falling tone is heard as wood on wood.
_KNOCK = _Tone(0, 0.07, 340, 130, 0.22)
_SOUNDS: dict[Sound, tuple[_Tone, ...]] = {
    "move": (_KNOCK,),
    "capture": (_Tone(0, 0.04, 720, 260, 0.2), _Tone(0.045, 0.09, 280, 100, 0.26)),
    "check": (_KNOCK, _Tone(0.04, 0.22, 880, 880, 0.06)),
    "end": (
        _Tone(0, 0.3, 392, 392, 0.08),
        _Tone(0.12, 0.3, 494, 494, 0.08),
        _Tone(0.24, 0.5, 587, 587, 0.08),
    ),
    "reward": tuple(
        _Tone(0.1 + 0.08 * step, 0.35, hertz, hertz, 0.07) for step, hertz in enumerate((523, 659, 784, 1047))
    ),
    "low-time": (_Tone(0, 0.1, 988, 988, 0.07), _Tone(0.16, 0.1, 988, 988, 0.07)),
}


class Speaker:
    def __init__(self) -> None:
        self._context: Any = None

    def play(self, sound: Sound) -> None:
        # Browsers refuse sound until the person has touched the page.
        activation = getattr(window.navigator, "userActivation", None)
        if not hasattr(window, "AudioContext") or (activation and not activation.hasBeenActive):
            return
        context = self._context = self._context or window.AudioContext.new()
        if context.state == "suspended":
            context.resume()
        for tone in _SOUNDS[sound]:
            start = context.currentTime + tone.delay
            end = start + tone.length
            oscillator, gain = context.createOscillator(), context.createGain()
            oscillator.type = "triangle"
            oscillator.frequency.setValueAtTime(tone.hertz, start)
            oscillator.frequency.exponentialRampToValueAtTime(tone.final_hertz, end)
            gain.gain.setValueAtTime(tone.volume, start)
            gain.gain.exponentialRampToValueAtTime(0.001, end)
            oscillator.connect(gain).connect(context.destination)
            oscillator.start(start)
            oscillator.stop(end)
