"""The wordless pictures of the feed and of the slides. They are OpenMoji's, by its names."""

import shutil

from orangecontrib.tasteogram.datasets import clip_picture, slide_picture
from orangecontrib.tasteogram.experiments.feed import Topic
from scripts.samples.openmoji import svgs_by_name

CLIPS = {
    Topic.SPORT: """soccer ball; basketball; tennis; volleyball; ping pong; badminton; ice hockey;
        person biking; person swimming; skier; snowboarder; person surfing; person lifting weights;
        person cartwheeling; person playing handball; boxing glove; bowling; trophy; goal net;
        person bouncing ball""",
    Topic.ANIMALS: """dog face; cat face; panda; fox; lion; tiger; horse; rabbit; hedgehog; koala;
        penguin; owl; parrot; dolphin; turtle; elephant; giraffe; monkey; frog; shark""",
    Topic.FOOD: """pizza; hamburger; french fries; spaghetti; sushi; taco; pancakes; waffle;
        croissant; doughnut; cookie; shortcake; cupcake; soft ice cream; chocolate bar; lollipop;
        sandwich; steaming bowl; pretzel; cheese wedge""",
    Topic.VEHICLES: """racing car; automobile; motorcycle; tractor; fire engine; police car; bus;
        delivery truck; pickup truck; locomotive; high-speed train; tram; airplane; small airplane;
        helicopter; speedboat; sailboat; ship; motor scooter; articulated lorry""",
    Topic.MUSIC: """guitar; violin; trumpet; saxophone; drum; long drum; banjo; accordion; flute;
        harp; maracas; trombone; musical keyboard; microphone; studio microphone; headphone; radio;
        musical notes; musical score; singer""",
    Topic.PLANTS: """sunflower; rose; tulip; hibiscus; cherry blossom; blossom; hyacinth; lotus;
        bouquet; cactus; palm tree; deciduous tree; evergreen tree; seedling; potted plant; herb;
        four leaf clover; maple leaf; fallen leaf; sheaf of rice""",
    Topic.SPACE: """rocket; astronaut; flying saucer; alien; alien monster; ringed planet; comet;
        milky way; shooting star; glowing star; sun; crescent moon; full moon; telescope; satellite;
        satellite antenna; globe showing Europe-Africa; space shuttle; black hole; robot""",
    Topic.CLOTHES: """t-shirt; jeans; dress; coat; scarf; gloves; socks; shorts; kimono; necktie;
        billed cap; top hat; woman’s hat; running shoe; hiking boot; woman’s boot; sunglasses;
        handbag; backpack; watch""",
}

SLIDES = {
    "ask": "thinking face",
    "bubble": "bubbles",
    "computer": "laptop",
    "count": "abacus",
    "dislike": "thumbs down",
    "door": "door",
    "feed": "clapper board",
    "friends": "busts in silhouette",
    "gift": "wrapped gift",
    "hands": "raised hand",
    "heart": "sparkling heart",
    "like": "thumbs up",
    "lock": "locked",
    "scales": "balance scale",
    "sheet": "memo",
    "tablet": "mobile phone",
    "tap": "backhand index pointing up",
    "video": "television",
}


def write_stickers(openmoji):
    """Copy them from the unpacked npm package `openmoji` at this path."""
    svgs = svgs_by_name(openmoji)
    wanted = {slide_picture(key): name for key, name in SLIDES.items()}
    for topic, names in CLIPS.items():
        for number, name in enumerate(names.split(";")):
            wanted[clip_picture(topic, number)] = name.strip()
    for path, name in wanted.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(svgs[name], path)
