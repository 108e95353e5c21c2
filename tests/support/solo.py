from django.urls import reverse


def start_solo(device, game="davinci", level="easy"):
    """Gives what the student is told, which is nothing if the game began."""
    answer = device.post(reverse("start-solo-game"), {"game": game, "level": level})
    return answer.json().get("message", "")
