"""What the game's words mean, for `/help`."""

from bot.games.relics.counters import EARNING_DESTINY

GLOSSARY = {
    "Add Dice": "A modifier such as +2d6, which grows or shrinks the Cohort's pool.",
    "Auto Result, A3, A5, A6, A7, A8": "A die that counts as that number, unrolled: from a "
    "modifier such as A6/1d, or one that a Challenge has had resolved.",
    "Buy Time": "Before the Cohort rolls, 1 Destiny adds a round to a Challenge's timer.",
    "Challenge": "A pool of dice to resolve, one for each success. It strikes back every round.",
    "Cohort, the Cohort's size, together": "The players' characters. They roll one pool.",
    "Destiny": f"The Cohort's counter, for traits and Buy Time. {EARNING_DESTINY}",
    "Disaster": "A roll that nets below 0. The GM may give whoever rolled it a trait.",
    "Doom": "Points that the GM spends on a Challenge's traits. The players' 1s and 9s earn them, "
    "against a Threat above Common.",
    "Event, everything": "All the Challenges that are open at once.",
    "Expertise, type": "Scav, Venger, Stallion, Sparrow or Phantom. Your Rank gives your dice.",
    "Leader": "Whoever heads the roll, with 3 dice for a Primary and 2 for a Secondary.",
    "Rating, resolved": "How many dice a Challenge has, and so how many successes beat it.",
    "Simple modifier": "One such as +1/2d, which raises two dice by 1 after the roll.",
    "Success": "Each ✓ on a die is one, and each ✗ takes one away. A roll counts what is left.",
    "Split": "For 1 success, a Challenge with 4 unresolved dice becomes two next round.",
    "Stress, Stressed Out, max stress, evenly, mine": "What a Challenge deals. Share it evenly, or "
    "take yours. At their maximum a PC is Stressed Out, and cannot act.",
    "Test, basic, fixed": "A Challenge of one roll, which does not strike back. One success "
    "passes. A Basic Test needs no Expertise, and a fixed pool takes no modifiers.",
    "Threat": "What a Challenge's resolved dice count as: 3, 5, 6, 7 or 8, from Common up.",
    "Trait, cost, once, once a scene, holder": "A named set of modifiers, on a sheet or in an "
    "Event. It may have a cost, or serve once a Scene.",
    "Rank": "Support, Secondary or Primary: 1, 2 or 3 dice. An assistant brings one fewer.",
    "Timer, no timer, round, ending": "The rounds that are left before a Challenge is timed out.",
    "Needs, successes needed": "So many resolved dice are enough when time runs out.",
    "Beneficial, Hindering, pool to land on": "A modifier that helps its pool, or one that harms "
    "it. Hindering ones apply first.",
    "Scene, kind of rest": "A rest ends it. A safe one recovers 1 Stress for each Stallion of "
    "Rank 2 or more, a risky one rolls for it, and a long one recovers 3 from every PC.",
    "Acts first, acts last": "Whether a Challenge rolls before the Cohort or after.",
    "Then, sequel": "The Challenge that opens if this one is failed.",
    "Pause, resume, no clock": "The GM stops, restarts or removes a clock that runs in real time.",
}
