"""Ways in which part of a line could pass for a note or a name, or a natural one be refused."""

import pytest

from tests.requests.outcomes import outcome
from tests.requests.tables import tables

# ruff: noqa: E501
# A line, and the plain line that it must equal. `[Label]` is the answer to its question.
ALIKE = {
    ("ff-open", "Player"): """
        /roll attack goblin [attack goblin] = /fight attack goblin
    """,
    ("blades", "GM"): """
        /track tick alarm 2 = /track alarm +2
        /track tick alarm twice = /track alarm +2
    """,
    ("empty", "GM"): """
        /game rule haunt stat d8s, take the highest: 4- miss, 5+ hit = /game rule haunt stat d8 keep best: 4- miss, 5+ hit
        /game rule move 2d6+stat: 6- miss 7-9 mixed 10+ hit = /game rule move 2d6+stat: 6- miss, 7-9 mixed, 10+ hit
    """,
    ("dnd", "Guest"): """
        /character new Ilwen int 17, 1st level spell slots 4/4, 2nd level slots 2/2 [Write it so] = /character new Ilwen int 17, First level slots 4/4, Second level slots 2/2
        /character new Bram level 3 fighter str 16 [str] = /character new Bram level 3 str 16
    """,
    ("tails-map", "Player"): """
        /bag use ponybalm on Zephyr 2d4+2 [On Zephyr] = /bag use ponybalm on Zephyr
        /bag use a jar of ponybalm on Zephyr = /bag use ponybalm on Zephyr
        /bag add 2 jars of ponybalm = /bag add 2 ponybalm
        /bag add old ponybalm [ponybalm] = /bag add ponybalm
        /bag spend 2 apples bribing the goat [Only apples] = /bag spend 2 apples
        /bag buy 3 torches at 5 bits [Each] = /bag buy 3 torches for 15 bits
        /bag add lantern drop rope = /bag add lantern, drop rope
        /character edit stamina +2 [Its maximum +2] = /track maximum stamina +2
    """,
    ("own", "Friend"): """
        /track refill ammo = /track ammo full
        /test cool or sharp = /test sharp
        /test cool then sharp [Cool] = /test cool
        /track mark 1 ammo = /track ammo -1
        /test act under fire +sharp = /test sharp
        /roll +sharp = /test sharp
        /stamina 2 harm = /stamina -2
    """,
    ("cthulhu", "GM"): """
        /npc Cultist hp 11 brawl 45 = /npc Cultist cthulhu hp 11 brawl 45
        /call dex to jump the gap = /call dex
        /turn order by DEX = /call initiative
        /call spot hidden, one success is enough = /call spot hidden any
    """,
    ("cthulhu", "Player"): """
        /bag add .38 revolver = /bag add ".38 revolver"
        /bag add $20 = /bag add 20 coins
        /test spot hidden 55 = /test spot hidden
        /test spot hidden pen [Penalty] = /test spot hidden penalty
        /test spot hidden to guess its size = /test spot hidden
        /test brawl punch the cultist = /test cthulhu brawl
        /test strength to force the door = /test str
        /test spot [Yes, Spot Hidden] = /test spot hidden
        /test str to climb the wall = /test str
        /test library use occult books = /test library use
        /test sanity 1/1d6 occult ritual = /test sanity 1/1d6
        /track sanity -5 temporary insanity = /track sanity -5
        /roll 1d3 brawl = /roll 1d3
        /roll 3d6*5 x5 [Roll it 5 times] = /roll 5x 3d6*5
        /roll d% vs 55 [55 or less] = /test 55
        /roll first aid 45 = /test 45
        /test dex jump [Dex] = /test dex
        /character edit luck +5 [Luck 55] = /character edit luck 55
    """,
    ("blades", "Player"): """
        /track healing clock 0/4 [Start a counter] = /track new healing clock 0/4
        /test sway the vice lord = /test sway
        /test sway indulge him = /test sway
        /test prowl 2 = /test prowl
        /track clear all stress = /track stress =0
        /track spend 2 stress = /track stress +2
        /test prowl to sway the guard = /test prowl
        /test prowl push +1d = /test prowl push
        /test prowl +1d assist +1d push = /test prowl assist push
        /test prowl +1d devil's bargain = /test prowl bargain
        /test prowl -1d for harm = /test prowl -1
        /roll 3d = /test 3
        /test prowl pushed and assisted = /test prowl push assist
        /track alarm 3 ticks = /track alarm +3
        /track fill alarm [To full] = /track alarm =6
        /character edit prowl +1 [Prowl 3] = /character edit prowl 3
        /character edit prowl +1 [Prowl 1] = /character edit prowl 1
        /character edit hunt +1 = /character edit hunt 1
    """,
    ("prismatic", "GM"): """
        /stamina Ash might -5 = /track Ash might -5
        /test Ash might vs Birch grace [Make it a contest] = /challenge Ash might vs Birch grace
        /call Ash might with advantage, 2 hours = /call Ash might advantage within 2h
        /call Ash might at disadvantage 1 hour = /call Ash might disadvantage within 1h
        /call Ash grace disadvantage to spot the ambush = /call Ash grace dis
        /call grace working together to cross the chasm = /call grace together
        /call might push it together to get by [Together] = /call might together
        /call might everyone, and the worst result counts = /call might all
        /call everybody must pass might = /call might all
        /call Birch only, grace with advantage = /call Birch grace adv
        /test Birch's might, keep the result private = /test might secret as Birch
    """,
    ("relics", "Player"): """
        /character edit stress 3 [Stress 3 now] = /track stress =3
        /test scav 3 with Kit assisting [Let others join in] = /test scav 3 together
    """,
    ("relics", "GM"): """
        /call sparrow 3 each on their own, unresolved dice become stress = /call sparrow 3 each stress
        /call scav 4 one pool = /call scav 4
        /challenge major scav 5 no timer = /challenge major scav 5
        /call stallion 3 Anryo to patch up Kit = /call stallion 3 Anryo
        /call everyone scav 4 [A roll from each] = /call scav 4 each
        /call scav 4 for everyone [One pool] = /call scav 4
        /call Kit sparrow 2 by tomorrow [Within 1 day] = /call Kit sparrow 2 within 1 day
        /challenge stallion 5 major, six hours for each round = /challenge stallion 5 major 6h per round
    """,
    ("dnd", "Player"): """
        /test atk str [Attack] = /test attack str
        /test dex sv [Save] = /test dex save
        /roll 1d8 str [Add it] = /roll 1d8+3
        /track hp -3 prone [Change HP] = /track hp -3
        /track hp -3 prone [Set prone] = /track prone
        /test str dmg d8 = /test damage d8 str
        /character edit level 1 slots 4/4 [First Level Slots 4/4] = /character edit first level slots 4/4
        /character edit bank gold 200 = /character edit add bank gold 200
        /track max hp +5 = /track maximum hp +5
        /test str save or dex save dc 9 = /test str save dc 9
        /bag add 2 torches 1 rope [A list] = /bag add 2 torches, 1 rope
        /bag add torch x2 rope x1 [A list] = /bag add 2 torch, 1 rope
        /bag add 50 gold reward [Money, for reward] = /bag add 50 gold
        /character edit increase str 2 [Str 18] = /character edit str 18
        /character edit health 25 [HP] = /character edit hp 25
        /test stealth past Goblin 1 = /test stealth
        /test shoot goblin 2 dex [Attack] = /test attack dex vs goblin 2
        /track concentrating on bless = /track "concentrating on bless" condition
        /test acrobatics or athletics dc 12 = /test athletics dc 12
        /roll attack str +1d4 bless vs 13 = /test attack str bless vs 13
        /track heal Tor 3 = /track hp +3
        /character edit Dart +5 1d4 piercing, Cold Iron +5 1d10 fire damage, ac 12 = /character edit Dart +5 1d4, Cold Iron +5 1d10, ac 12
        /test attack +5 to hit Goblin 2 = /test attack +5 vs Goblin 2
        /test attack with str Goblin 2 = /test attack str vs Goblin 2
        /test stealth, spending inspiration [Advantage] = /test stealth adv
        /test slight of hand prof dc13 [Yes, Sleight of Hand] = /test sleight of hand prof dc13
        /test stealth dc12 without anyone seeing = /test stealth dc12
        /test cha wink at Lyra = /test cha
        /roll 3d6 str = /roll 3d6
        /test athletics with inspiration = /test athletics adv
        /character edit temp hp 5 = /character edit add temp hp 5
        /test handaxe at Goblin 2 str [Attack] = /test attack Goblin 2 str
        /test reckless attack str prof Goblin 1 = /test attack Goblin 1 str adv
        /test wis save blessed = /test wis save bless
        /roll 1d8+3 piercing + 2d6 sneak = /roll 1d8+3+2d6
        /test athletics with proficiency to climb the wall, beat 15 = /test athletics prof dc15
        /test wis check +1d4 guidance = /test wis guidance
        /test wisdom save plus a d4 from bless dc 13 = /test wis save bless dc13
        /test wis save +1d4 [Bless] = /test wis save bless
        /roll attack goblin2 str 1d8+3 [It is the damage] = /test attack Goblin 2 str damage 1d8+3
        /roll d20 stealth [Use the sheet] = /test stealth
        /roll d20+3 stealth = /roll d20+3
        /test dex + guile [Leave it out] = /test dex
        /roll init = /test initiative
        /roll perception but only the DM sees it = /test perception secret
        /roll perception, nobody else should see [Secret] = /test perception secret
        /roll 2d6 just for my eyes = /roll 2d6 secret
        /roll d20 twice and keep the higher, plus 4 = /roll 2d20kh1+4
        /character edit max hp is now 19 = /character edit hp 19
        /character edit strength score 18 = /character edit str 18
        /character edit str +2 [Str 18] = /character edit str 18
        /character edit str mod 2 [Str 14 (+2)] = /character edit str 14
        /character edit hp +5 [At most 25] = /character edit hp 25
        /character edit hp +5 [+5 now] = /track hp +5
        /character edit ac +1 [AC 17] = /character edit ac 17
        /character new Bo str +3 dex -1 = /character new Bo str 16 dex 8
    """,
    ("dnd", "GM"): """
        /note gm: the mayor lies [Yes, keep it secret] = /note secret the mayor lies
        /npc orc hp 15 ogre hp 59 [Another NPC] = /npc orc hp 15, ogre hp 59
        /bag give the party 50 gold each = /bag add 50 gold each
        /bag tor +10 gold lyra +20 gold = /bag tor +10 gold, lyra +20 gold
        /bag give tor sword, lyra bow = /bag give sword to Tor, bow to Lyra
        /npc orc 15hp 13ac = /npc orc hp 15 ac 13
        /npc orc hp 15 x 3 = /npc orc x3 hp 15
        /turn order tor lyra orc [tor, lyra, orc] = /turn order Tor, Lyra, orc
        /call medicine on tor dc10 [The others] = /call Lyra medicine dc10
        /track tor hp -3 lyra hp -2 = /stamina Tor -3, Lyra -2
        /track tor blinded until next turn = /track Tor blinded 1 round
        /track hp Tor and Lyra -5 = /stamina Tor and Lyra -5
        /track hp Tor, Lyra -5 = /stamina Tor and Lyra -5
        /track hp Tor -5 Goblin 1 stabs him [Only Tor] = /track hp Tor -5
        /call fireball at Goblin 1 and Goblin 2, dex save dc 14 [Only Goblin 1 and Goblin 2] = /call Goblin 1 and Goblin 2 dex save dc 14
        /call stealth 12 everyone = /call stealth dc 12
        /test attack +5 ac13 to protect Goblin 2 = /test attack +5 ac13
        /call lyra investigation 15 = /call lyra investigation dc 15
        /call dex save 13 = /call dex save dc 13
        /track hp Tor -5 from Goblin 1 = /track hp Tor -5
        /stamina Tor -5 from the goblins = /track hp Tor -5
        /call the goblins make a dex save dc12 = /call Goblin 1 and Goblin 2 dex save dc12
        /call Tor and goblins dex save dc12 = /call Tor and Goblin 1 and Goblin 2 dex save dc12
        /call dex save dc12 goblins = /call Goblin 1 and Goblin 2 dex save dc12
        /call goblins sneak up, perception dc12 = /call perception dc12
        /roll d20 nobody should see this [Secret] = /roll d20 secret
        /npc Orc greataxe +5 (1d12+3) hp 15 = /npc Orc hp 15 greataxe +5 1d12+3
        /call perception dc 12 to spot the goblins = /call perception dc12
        /test goblins stealth +6 = /test +6
        /turn order by Tor, Lyra = /turn order Tor, Lyra
        /npc Mad Max str 14 hp 10 = /npc "Mad Max" str 14 hp 10
        /npc Goblin 3 hp is 7 = /npc "Goblin 3" hp 7
        /test goblins dex save dc 13 [Call for their rolls] = /call Goblin 1 and Goblin 2 dex save dc13
        /npc Bugbear AC 16 HP 27 (5d8+5) STR 15 (+2) = /npc Bugbear ac 16 hp 27 str 15
        /test Goblin 1 scimitar +4 vs Tor [Attack] = /test attack +4 vs Tor as Goblin 1
        /game rule wild magic d20: on a 1 Surge, 2+ Calm = /game rule wild magic: d20: 1 Surge, 2+ Calm
        /npc an ogre, 59 hit points, armor class 11, strength 19 = /npc ogre hp 59 ac 11 str 19
        /npc three skeletons with 13 hp and AC 13, players can't see them yet = /npc skeleton x3 hp 13 ac 13 hidden
        /stamina take 3 off each goblin = /stamina goblins -3
        /stamina heal Tor for 1d4 = /stamina Tor +1d4
        /roll initiative = /call initiative
        /call roll for initiative, goblins too = /call initiative
        /call dex save from everyone, 13 to pass = /call dex save dc13
        /game use dnd 5e [D&D, fifth edition] = /game use dnd
    """,
    ("tails", "Player"): """
        /test body dc4 for the jump and use bucking [Count bucking] = /test body bucking dc4
        /test body dc4 for a day of travel = /test body dc4
        /test body dc4 1 friend helping = /test body dc4 helpers 1
        /scuffle bucking vs Wolf 1 with Zephyr [Against the foe] = /scuffle bucking me and Zephyr vs Wolf 1
        /macro save fire bolt d20+5 [Call it firebolt] = /macro save firebolt d20+5
        /test body dc4 doesn't use bucking [Leave out “doesn't use bucking”] = /test body dc4
        /test body now or never dc4 = /test body dc4
        /challenge body to protect Zephyr vs Wolf 1 = /challenge body vs Wolf 1
        /stamina I take 2 damage from Wolf 1 = /stamina -2
        /test body bucking or stout heart dc4 [bucking] = /test body bucking dc4
        /test body dc4 dont use stout heart [Leave out “dont use stout heart”] = /test body dc4
        /challenge body vs guard d6 bucking [For my side] = /challenge body bucking vs guard d6
        /track using up one of my tokens = /track tokens -1
        /test body dc4 where only I see it = /test body dc4 secret
        /roll 4d6 and sixes explode = /roll 4d6!6
        /scuffle bucking wolf1 = /scuffle bucking vs Wolf 1
        /test body dc4 but one die size smaller = /test body dc4 downgrade
        /bag I'd like to give Zephyr 200 bits = /bag give 200 bits to Zephyr
        /bag add rope, lantern, cheers = /bag add rope, lantern
        /character edit Could you rename me to Anryo Vale, please = /character edit rename "Anryo Vale"
        /challenge body vs rat d4, bat d6 [A talent] = /challenge body vs rat d4 d6
        /scuffle vs rat d4, bite d6 [A talent] = /scuffle vs rat d4 d6
        /scuffle vs rat d4 and a bat d6 [Somebody else] = /scuffle vs rat d4, "bat" d6
        /challenge I challenge Zephyr to a race, body against body = /challenge body vs Zephyr body
        /track I have just been poisoned = /track poisoned
        /scuffle bucking vs Wolf 2, furious at what it did to Zephyr = /scuffle bucking vs Wolf 2
        /roll 1d6 reinforcements hidden [Roll in secret] = /roll 1d6 secret
        /roll d20 trying to stay hidden = /roll d20
        /odds chances of getting at least 15 on a d20 with advantage = /odds (2d20kh1) >= 15
        /bag add potion (cure wounds), rope, scroll (fire ball) = /bag add "potion (cure wounds)", "rope", "scroll (fire ball)"
        /bag add rope, rolled up map, lantern = /bag add "rope", "rolled up map", "lantern"
        /note this is a private road, says the guard = /note "this is a private road, says the guard"
        /character edit rename Sunny as the Day = /character edit rename "Sunny as the Day"
        /scuffle I spin round and buck the first wolf = /scuffle bucking vs Wolf 1
        /bag I pay the ferry pony twenty bits = /bag spend 20 bits
        /roll my sling does a d6 plus one = /roll d6+1
        /roll four d6 and drop the lowest, six times for my stats = /roll 6x 4d6dl1
        /stamina Clover runs through the brambles to reach Zephyr and loses 2 = /stamina -2
        /stamina -1 still winded from outflying Zephyr [“still winded from outflying Zephyr” is a note] = /stamina -1
        /stamina -2 as Zephyr steps on my tail [“as Zephyr steps on my tail” is a note] = /stamina -2
        /bag I buy a lantern from the peddler for fifty bits = /bag buy lantern for 50 bits
        /bag I found a brass key in the chest = /bag add brass key
        /bag add a dagger, taken from the wizard's belt = /bag add dagger
        /bag I pick up a skull and stuff it in my pack = /bag add skull
        /bag add ship in a bottle, string from the shop = /bag add "ship in a bottle", "string from the shop"
        /track I slip on the stones and am now prone [Only “prone”] = /track prone
        /roll a twenty sided die for me please, and add four = /roll d20+4
        /roll my saw does two d8 plus one damage = /roll 2d8+1
        /roll the weather on percentile dice = /roll d100
        /test with two ponies helping me I heave it up, body dc 8 = /test body dc8 helpers 2
        /stamina ouch, the beehive gets me for two = /stamina -2
        /bag buy 3 plums 2 bits each = /bag buy 3 plums for 6 bits
        /bag add crowbar +2 [A bonus] = /bag add "crowbar +2"
        /bag add crowbar +2 [How many] = /bag add 2 crowbar
        /bag add Book of a Thousand Tales = /bag add "Book of a Thousand Tales"
        /bag buy spyglass 300 bits = /bag buy spyglass for 300 bits
        /bag I lend Zephyr a hundred bits = /bag give 100 bits to Zephyr
        /character new Her name is Bo and she has body d6 = /character new Bo body d6
        /scuffle Clover takes on a badger who has a d6 body and six stamina = /scuffle vs Badger d6 stamina 6
        /test body lasso d6 dc4 = /test body +d6 dc4
        /test body + lasso d6 dc4 = /test body +d6 dc4
        /test buck dc4 = /test bucking dc4
        /test body with buck dc4 = /test body bucking dc4
        /test body d8 difficulty of 4 = /test body dc4
        /test body dc5 with advantage [Upgrade] = /test body d10 dc5
        /test body dc5 -1 [Downgrade 1] = /test body d6 dc5
        /test body 2 guards [Count 2] = /test body dc2
        /test body dc5 upgraded to a d10 = /test body d10 dc5
        /test body dc5 with a bonus die [+1d6] = /test body +d6 dc5
        /test body 5 hidden roll [Yes, secret] = /test body dc5 secret
        /odds 2d6 at least 8 = /odds 2d6 >= 8
        /roll 6d6 successes on 5+ = /roll 6d6>=5
        /test body 5+ = /test body dc5
        /test body and a d6 dc4 = /test body +d6 dc4
        /test body down one step, DC is five = /test body d6 dc5
        /test body dc7 or take 2 damage = /test body dc7 fail -2
        /test body dc5 physical roll: 6 = /test body dc5 rolled 6
        /roll d20 dont show the others = /roll d20 secret
        /test body dc5 only gm sees = /test body dc5 secret
        /test body dc4 Zephyr helping [Helpers 1] = /test body dc4 helpers 1
        /test body dc4 with help from Zephyr [Helpers 1] = /test body dc4 helpers 1
        /test body dc4 helping Zephyr = /test body dc4
        /test body dc4 slip off without telling anyone = /test body dc4
        /test body dc4 hide from the party = /test body dc4
        /test body dc4, hidden from the other players = /test body dc4 secret
        /roll d8 weather do not show the table [Count “do not show the table”] = /roll d8 secret
        /roll d20+2 lucky [Re-roll a 1 once] = /roll d20ro1+2
        /roll d20+2 with disadvantge [Yes, disadvantage] = /roll d20+2 dis
        /roll d20+2 lucky shot = /roll d20+2
        /roll a few d6s [3d6] = /roll 3d6
        /character new Bo is a pegasus body d6 = /character new Bo pegasus body d6
        /character new a pony named Bo who has body d6 = /character new Bo body d6
        /test body dc4 kick Wolf 1 = /test body dc4
        /test body dc4 the secret door = /test body dc4
        /test body dc4 find out what the secret is = /test body dc4
        /test i try to climb the wall with body dc5 so I can see = /test body dc5
        /roll d20+2 climbing the north-east wall = /roll d20+2
        /roll d20; swrod [“swrod” is a note] = /roll d20
        /roll 2d6+4, reroll 1s and 2s once = /roll 2d6ro<3+4
        /roll 2d6+3 reroll ones [Until it is no 1] = /roll 2d6r1+3
        /roll 3d6+2 exploding on sixes = /roll 3d6!+2
        /roll 2d20 take the higher, add five = /roll 2d20kh1+5
        /roll 4d6 reroll 1s once and drop the lowest one = /roll 4d6ro1dl1
        /roll 4d6 drop lowest x6 [Roll it 6 times] = /roll 6x 4d6dl1
        /roll d4+1 x3 [Multiply it by 3] = /roll (d4+1)*3
        /roll d6 for each of 3 goblins = /roll 3x d6
        /roll 7d10 count 8 and above = /roll 7d10>=8
        /roll 5d10 difficulty 6 [Count each 6 or more] = /roll 5d10>=6
        /roll d20+5 to hit AC 15 = /roll d20+5 vs 15
        /roll d6+3 damage to Wolf 1 = /roll d6+3
        /roll half of 8d6 = /roll (8d6)/2
        /roll 2d6 rolled 4+6 = /roll 2d6 rolled 4 6
        /roll adv +5 [d20+5 adv] = /roll 2d20kh1+5
        /roll d20 for the gm only = /roll d20 secret
        /odds what are the chances of at least two 6s in 5d6? = /odds (5d6=6)>=2
        /odds nat 20 with advantage = /odds (2d20kh1)=20
        /odds average of 8d6 = /odds 8d6
        /table gm who is it = /table gm
        /roll d20 with advantage +5 = /roll 2d20kh1+5
        /odds rolling at least 15 on d20+3 = /odds d20+3 vs 15
        /scuffle attack wolf 1 = /scuffle vs Wolf 1
        /stamina -2 bitten by Wolf 1 = /stamina -2
        /stamina drop to 4 = /stamina =4
        /character edit change my body to d10 = /character edit body d10
        /character edit bucking -> d8 = /character edit bucking d8
        /character edit body from d8 to d10 = /character edit body d10
        /character show zephyr's sheet = /character show Zephyr
        /character new Apple Strong body d8 [The name is “Apple Strong”] = /character new "Apple Strong" body d8
        /character new Lucky Charm charm d8 [The name is “Lucky Charm”] = /character new "Lucky Charm" charm d8
        /character new Pinkie party planning d6 [The name is “Pinkie”] = /character new "Pinkie" party planning d6
        /character new name: Moon Dancer race: unicorn body: d4 = /character new "Moon Dancer" unicorn body d4
        /character new Bo body d6 talents: Stout Heart d6, Fly d8 = /character new Bo body d6 stout heart d6 fly d8
    """,
    ("tails", "Friend"): "/test mind + keen knowledge dc5 = /test mind history dc5",
    ("tails", "GM"): """
        /call body, upgraded, 2 hours = /call body upgrade within 2h
        /call body dc4 for two minutes [Within 2 minutes] = /call body dc4 within 2m
        /stamina wolf 1 and 2 -3 = /stamina wolves -3
        /stamina everyone and Wolf 1 -2 = /stamina Clover and Zephyr and Wolf 1 -2
        /stamina Clover -2 from Wolf 1, and Zephyr too = /stamina Clover and Zephyr -2
        /call body dc4 each of Wolf 1 and Wolf 2 = /call body dc4 Wolf 1 and Wolf 2
        /stamina Clover -2 along with Zephyr = /stamina Clover and Zephyr -2
        /stamina take 2 from Clover, from Zephyr too = /stamina Clover and Zephyr -2
        /stamina Clover -2 from the fall, Zephyr too [Yes] = /stamina Clover and Zephyr -2
        /stamina Clover -2 same for Zephyr [Yes] = /stamina Clover and Zephyr -2
        /call body dc4 dodge Wolf 1 [The whole party] = /call body dc4
        /call body dc4 to escape Wolf 1 and Wolf 2 = /call body dc4
        /stamina Wolf 1 deals 2 damage to Clover = /stamina Clover -2
        /stamina Clover -2 from Wolf 1 and Wolf 2 = /stamina Clover -2
        /stamina everyone -2 from Wolf 1 = /stamina everyone -2
        /stamina -2 from Clover and from Zephyr = /stamina Clover and Zephyr -2
        /call body dc4 to escape Wolf 1 = /call body dc4
        /call body dc4 to save Zephyr [The others] = /call Clover body dc4
        /call everyone body dc4 to catch Zephyr = /call body dc4
        /stamina -2 Clover shields Zephyr [Only Clover] = /stamina Clover -2
        /stamina Wolf 1 -2 thanks to Clover = /stamina Wolf 1 -2
        /stamina Clover -2 to Wolf 1 [Only Wolf 1] = /stamina Wolf 1 -2
        /stamina Clover or Zephyr -2 [Zephyr] = /stamina Zephyr -2
        /rest Zephyr bed without a meal [Leave out “without a meal”] = /rest Zephyr bed
        /call initiative the wolves attack [“the wolves attack” is a note] = /call initiative "the wolves attack"
        /call just Zephyr, a charm test at 4 = /call Zephyr charm dc4
        /call Zephyr only: body 6 = /call Zephyr body dc6
        /turn Zephyr goes first, then Clover, then bandits = /turn order Zephyr, Clover, bandits
        /track a siege clock with eight segments = /track new siege clock 8
        /npc Please add a Timberwolf Alpha with body d10, hidden for now = /npc "Timberwolf Alpha" body d10 hidden
        /scuffle Clover and guard d6 vs Wolf 1 [Somebody else] = /scuffle "guard" d6 and Clover vs Wolf 1
        /stamina all but zephyr -2 = /stamina Clover -2
        /rest full everyone except Clover = /rest full Zephyr
        /bag add rope to everyone except Zephyr = /bag add rope to Clover
        /bag add 2 rations each to Clover and Zephyr = /bag add 2 rations to Clover and Zephyr
        /call body dc6, zephyr upgrade [Call without it] = /call body dc6
        /call body dc6, zephyr upgrade [Call only Zephyr] = /call Zephyr body dc6 upgrade
        /turn order zephyr, both wolves, guard 1-2 = /turn order Zephyr, Wolf 1, Wolf 2, "guard 1", "guard 2"
        /roll d20 +3 dex +2 prof +1d4 bless -2 cover vs 16 = /roll d20 +3[dex] +2[prof] +1d4[bless] -2[cover] vs 16
        /scuffle Clover vs black and white cat d6 = /scuffle Clover vs "black and white cat" d6
        /track Clover tokens +1, Zephyr too = /track Clover and Zephyr tokens +1
        /turn order Guard 3, Archer 4 [Names] = /turn order "Guard 3", "Archer 4"
        /npc Ogre body d10 keen knowledge history d4, keen knowledge natural history d6 = /npc Ogre body d10 keen knowledge history d4 keen knowledge natural history d6
        /npc Guard Flint, ally, body d8 [Only “Guard Flint”] = /npc "Guard Flint" body d8
        /npc Mayor charm d10, keep hidden = /npc Mayor charm d10 hidden
        /roll d20+2 need 13 to hit = /roll d20+2 vs 13
        /test Clover body dc4 hoof wrestling = /test Clover body dc4
        /stamina Zephyr +2 for soup and chicken = /stamina Zephyr +2
        /character new hi! my hero is called Borin, body d8 = /character new Borin body d8
        /npc keep this one hidden for now: Assassin, body d4 = /npc Assassin body d4 hidden
        /character new Bo, a brainy unicorn with a talent for Healing = /character new Bo brainy unicorn talent Healing
        /macro save please remember fireball as 8d6 = /macro save fireball 8d6
        /scuffle Wolf 1 [Against Wolf 1] = /scuffle party vs Wolf 1
        /npc Meet the Chrome Hermit, who has body d4 = /npc "Chrome Hermit" body d4
        /stamina The rockslide hits Clover for 3, sorry! = /stamina Clover -3
        /track Poor Zephyr is frightened for the next 3 rounds [Only “frightened”] = /track Zephyr frightened 3 rounds
        /track Clover dazed 2 rnds please = /track Clover dazed 2 rounds
        /call charm dc7 only one needs to pass = /call charm dc7 any
        /track Alarm 0/6 [Start a counter] = /track new Alarm 0/6
        /track clock Alarm 6 = /track new Alarm 0/6
        /call the wolf leaps at Clover and Zephyr body dc4 = /call Clover Zephyr body dc4
        /call body dc4 to dodge the rocks Clover and Zephyr = /call Clover Zephyr body dc4
        /scuffle out of nowhere Clover and Zephyr vs Wolf 1 = /scuffle Clover and Zephyr vs Wolf 1
        /scuffle Clover vs the big bad Wolf 1 and Wolf 2 = /scuffle Clover vs Wolf 1 and Wolf 2
        /call Zephyr, the guard is eyeing Clover, give me charm dc6 = /call Zephyr charm dc6
        /call I just need one of you to pass charm dc7 = /call any charm dc7
        /npc hide Wolf 1 = /character edit Wolf 1 hidden
        /stamina heal Zephyr [2] = /stamina Zephyr +2
        /npc three bandits lie in wait, body d6 = /npc bandit x3 body d6
        /stamina -2 caught in the burning building Clover, Zephyr = /stamina -2 Clover, Zephyr
        /stamina -2 struck by lightning Clover = /stamina -2 Clover
        /npc City guards on patrol body d6 = /npc "City guards on patrol" body d6
        /npc The beast that waits in the cellar body d6 = /npc "The beast that waits in the cellar" body d6
        /npc Guard (on the wall) body d6 = /npc "Guard (on the wall)" body d6
        /stamina the rockslide hits both wolves for three each = /stamina wolves -3
        /track Wolf 1 is stunned for 2 rounds by Clover's kick = /track Wolf 1 stunned 2 rounds
        /npc Captain Voss steps off the barge, body d8 = /npc Captain Voss body d8
        /npc out of the trees stalks an Alpha Wolf, body d10 [Only “Alpha Wolf”] = /npc Alpha Wolf body d10
        /character edit rename Clover to Greyfang now that we know her = /character edit Clover rename Greyfang
        /turn order Clover, Zephyr, as they race for the ruins = /turn order Clover, Zephyr
        /test Wolf 1 tries to leap the creek, body difficulty 4 = /test as Wolf 1 body dc4
        /stamina Wolf 1 bites Clover for 3 = /stamina Clover -3
        /stamina the priest heals Zephyr for two = /stamina Zephyr +2
        /stamina both wolves take three from the branch = /stamina wolves -3
        /stamina put the second wolf down to exactly four = /stamina Wolf 2 =4
        /track Clover held by Wolf 1 [“held by Wolf 1” is a condition] = /track Clover condition "held by Wolf 1"
        /track the cliff hits Clover for 3 = /stamina Clover -3
        /track the rusty blade leaves Clover poisoned for three rounds = /track Clover poisoned 3 rounds
        /npc three bandits step onto the road, each with body d8 = /npc bandit x3 body d8
        /note keep this secret: they guard their cubs = /note secret: they guard their cubs
        /note note to self: the mayor lies = /note secret: the mayor lies
        /note the mayor lies, keep it secret [Yes, keep it secret] = /note secret: the mayor lies
        /note Clover swore to keep it secret from him = /note "Clover swore to keep it secret from him"
        /call the wolves burst out so roll for initiative folks = /call initiative
        /test tracking untrained dc4 = /test tails untrained dc4
        /npc 2 more wolves = /npc Wolf x2
        /npc Wolf 3 body d6 unicorn = /npc "Wolf 3" body d6 unicorn
        /npc spawn 4 rats d4 body, 3 stamina = /npc rat x4 body d4 stamina 3
        /track everyone gets a token = /track tokens +1 everyone
        /npc two guards body d8 = /npc guard x2 body d8
        /npc a couple of guards body d8 = /npc guard x2 body d8
        /npc Three Bandits body d8 [Bandit x3] = /npc Bandit x3 body d8
        /npc two headed troll body d8 = /npc "two headed troll" body d8
        /call mind 6 navigate the forest = /call mind dc6
        /call body dc4 within 1,5h = /call body dc4 within 90m
        /call body dc4 within 1,5 hours = /call body dc4 within 90m
        /call body dc4 within an hour = /call body dc4 within 60m
        /call body dc4 within 10 [Within 10 minutes] = /call body dc4 within 10m
        /call mind dc5 blind is she lying = /call mind dc5 blind
        /call body dc5 everyone except Clover = /call body dc5 Zephyr
        /stamina heal zephyr 2 = /stamina +2 Zephyr
        /stamina clover and zephyr lose 2 each = /stamina -2 all
        /stamina -2 poor Zephyr trips [Yes] = /stamina -2 Zephyr
        /call body dc8 together to lift the cart = /call body dc8 together
        /table gm give it to @Friend = /table gm @Friend
        /table gm @Friend too = /table gm add @Friend
        /call ask Clover for a mind test dc 4 = /call Clover mind dc4
        /roll wolf 1 body dc4 = /test body dc4 as Wolf 1
        /npc Imp with body d6 and 6 stamina = /npc Imp body d6 stamina 6
        /npc create a Bandit with body d6 = /npc Bandit body d6
        /npc Wolf x2 = /npc Wolf x2 body d6 mind d4 charm d4 stamina 10
        /scuffle wolves attack the party = /scuffle wolves vs party
    """,
    ("relics", "Friend"): """
        /track we use up a destiny point = /track destiny -1
        /test scav three with an extra die = /test scav 3 +1d6
        /test scav 4 with an extra 2 dice = /test scav 4 +2d6
        /track heal 1 stress = /track stress -1
        /track reduce stress by one = /track stress -1
        /character trait Aim: add 2 dice once per challenge [No limit] = /character trait Aim +2d6
    """,
    ("ff", "Player"): """
        /stamina gain 2 provisions = /track provisions +2
        /test fight ogre skill 8 stamina 10 [Start that fight] = /fight ogre skill 8 stamina 10
        /test skill without feat = /test skill untrained
        /test skill, I don't have the feat = /test skill untrained
        /bag add salve, heals 5 = /bag add "salve, heals 5"
        /bag add potion of strength, restores 4 stamina = /bag add potion of strength
        /bag +1 rope +2 luck charms = /bag add rope, 2 luck charms
        /bag add shield, reduces damage by 1 = /bag add "shield, reduces damage by 1"
        /bag add rope, cursed ring -1 skill = /bag add rope, "cursed ring -1 skill"
        /stamina restore to initial = /stamina full
        /bag give 2 provisions to the beggar [Give it away] = /bag drop 2 provisions
        /fight Wight skill 9 stamina 6, I subtract 2 from my attack strength = /fight me -2 vs Wight skill 9 stamina 6
        /fight Wight skill 9 stamina 6, -2 to my attack strength = /fight me -2 vs Wight skill 9 stamina 6
        /fight Wight skill 9 stamina 6, I have -2 = /fight me -2 vs Wight skill 9 stamina 6
        /bag swap my lantern for 3 gold = /bag drop lantern, add 3 gold
        /stamina add 1 to initial skill = /track initial skill +1
        /test luck, if unlucky lose 3 stamina = /test luck fail -3
        /test skill or lose 2 stamina = /test skill fail -2
        /test skill +1 harder = /test skill +1
        /test skill -2 easier = /test skill -2
        /test luck 2 [2 harder] = /test luck +2
        /test skill 3 [3 easier] = /test skill -3
        /roll 2d6 against my stamina = /test stamina
        /track stamina back to initial = /stamina full
        /track restore stamina to its initial = /stamina full
        /stamina lose 1 skill and 2 stamina = /track skill -1, stamina -2
        /fight my attack strength is reduced by 2 vs orc skill 6 stamina 5 = /fight -2 vs orc skill 6 stamina 5
        /fight orc skill 6 stamina 5, deduct 2 from your attack strength [For Zagor] = /fight -2 vs orc skill 6 stamina 5
        /bag add rope, +1 "skill" = /bag add rope, 1 "skill"
        /bag found magic sword +1 skill = /bag add "magic sword +1 skill"
        /bag add +1 mace [A bonus] = /bag add "+1 mace"
        /test luck, I threw a 3 and a 5 = /test luck rolled 3 5
        /test skill, 2 harder because it's dark = /test skill +2
        /test athletics to jump the pit, costs 3 stamina if I miss = /test athletics fail -3
        /stamina lose 1 skill = /track skill -1
        /fight Zagor draws his sword on the Giant Rat, skill 5 stamina 4 = /fight Giant Rat skill 5 stamina 4
        /fight I draw my sword on the ferryman, skill 7 stamina 6 = /fight ferryman skill 7 stamina 6
        /fight A cave troll lumbers out of the dark, it has skill eight and stamina eleven = /fight cave troll skill 8 stamina 11
        /test I swing across, a skill test made harder by two = /test skill +2
        /track the curse costs Zagor one luck = /track luck -1
        /character edit please rename Zagor to Old Zagor = /character edit rename Old Zagor
        /character new Bo, 9 skill, 20 stamina, 10 luck = /character new Bo skill 9 stamina 20 luck 10
        /fight Wolf 2 skill 6 stamina 5 = /fight "Wolf 2" skill 6 stamina 5
        /character new Bo skill ten stamina roll = /character new Bo skill 10 stamina roll
        /test skill four dice = /test skill 4d6
        /test skill adding 2 = /test skill +2
        /test skill with a bonus of two = /test skill -2
        /fight two orcs skill 6 stamina 5 = /fight orc x2 skill 6 stamina 5
        /rest drink my luck potion = /rest potion fortune
    """,
    ("ff-open", "Friend"): """
        /fight Mira darts in and stabs at the goblin = /fight attack goblin
        /fight leaving the Goblin to Zagor, I go for the Orc = /fight attack orc
        /fight I attack the goblin again = /fight attack goblin
        /fight get me out of here = /fight escape
    """,
    ("ff", "GM"): """
        /fight orc skill 6 stamina 5 vs party = /fight party vs orc skill 6 stamina 5
        /fight zagor orc 6 5 [zagor vs orc] = /fight Zagor vs orc 6 5
        /test Mira's luck without anyone seeing [Roll in secret] = /test luck secret as Mira
        /npc unseen assassin skill 10 stamina 8 [The NPC is hidden] = /npc assassin skill 10 stamina 8 hidden
        /fight a cave troll blocks the way, it has skill nine and stamina eleven = /fight Cave troll skill 9 stamina 11
        /stamina the ceiling caves in and everyone loses 2 = /stamina everyone -2
        /track the curse drains one point of skill from Mira = /track Mira skill -1
        /track both of you lose one luck = /track everyone luck -1
        /fight a troll lumbers out at the party, he has skill nine and stamina eleven = /fight party vs troll skill 9 stamina 11
        /fight an ogre attacks the party, skill 8 stamina 10 = /fight party vs ogre skill 8 stamina 10
        /fight zagor fights a troll, skill 9 stamina 9 = /fight Zagor vs troll skill 9 stamina 9
        /fight attack dog skill 6 stamina 5 = /fight "Attack dog" skill 6 stamina 5
        /npc bring in a shopkeeper called Mabel, 5 skill, 4 stamina = /npc Mabel skill 5 stamina 4
        /npc Will Scarlet skill 5 stamina 4 = /npc "Will Scarlet" skill 5 stamina 4
        /track new clock cave in 4 = /track new clock "cave in" 4
        /track new torches, we have 6 = /track new torches 6
    """,
    ("relics-open", "GM"): """
        /turn end turn = /turn pass
        /turn let Kit lead = /turn lead as Kit
        /turn I want Kit to lead = /turn lead as Kit
        /challenge scav 6 major timer 2 = /challenge major scav 6 2 rounds
        /challenge minor scav 3 clock tower = /challenge minor scav 3 "clock tower"
        /track the cohort earns 1 destiny for sparing the raider = /track destiny +1
        /turn the whole cohort is Blinded, minus one d6 for two rounds = /turn trait cohort Blinded -1d6 2 rounds
        /turn that's too harsh, bring the rating down to four = /turn edit rating four, that's too harsh
        /turn they've walked away from it so close the challenge = /turn close
        /turn split it off and tackle it as venger instead = /turn split into venger
        /track Kit takes two more stress from the radiation = /track Kit stress +2
        /turn the cohort is Pinned, -1d6 = /turn trait cohort Pinned -1d6
        /turn add trait Armoured -1d6 = /turn trait Armoured -1d6
        /turn raise the rating by 1 = /turn edit rating 6
        /challenge set up a minor scav 4 named Locked Door with a 3 round timer = /challenge minor scav 4 Locked Door 3 rounds
        /challenge minor scav 4 Get Out = /challenge minor scav 4 "Get Out"
    """,
    ("tails-map", "GM"): """
        /map place Wolf 1 and Wolf 2 F3, F5 = /map place Wolf 1 F3, Wolf 2 F5
        /stamina Clover -2 as Wolf 1 bites = /stamina Clover -2
        /stamina Clover -2 when Wolf 1 bites her = /stamina Clover -2
        /call body dc4 catch Zephyr [The others] = /call body dc4 Clover
        /track clover poisoned zephyr stunned = /track Clover poisoned, Zephyr stunned
        /map label d4 door e5 chest [Two places] = /map label d4 door, e5 chest
        /map move Wolf 1 over Clover to A4 [No] = /map move Wolf 1 A4
        /turn add Bear and Owl = /turn add "Bear", "Owl"
        /turn combat over = /turn end
        /turn Zephyr's away so let's skip her = /turn skip Zephyr "away"
        /map Wolf 1 slinks up to E4 = /map move Wolf 1 E4
        /map Clover gallops to F4 to get between the wolf and Zephyr = /map move Clover F4
        /map there's a stone wall running from G1 down to G3 = /map wall G1-G3
        /turn wolf 2 first = /turn move Wolf 2 first
        /turn that's me done, over to Zephyr = /turn next
        /turn combat's over, we can end the turn order = /turn end
    """,
    ("prismatic", "Player"): """
        /challenge grace against Troll 12 with advantage [For my side] = /challenge grace adv vs Troll 12
        /challenge grace vs Troll 12 at disadvantage [For the other] = /challenge grace vs Troll 12 dis
        /test charm [Might] = /test might "charm"
        /challenge grace vs Bandit 10 spend 2 [For my side] = /challenge grace spend 2 vs Bandit 10
        /challenge grace vs Bandit 10/12 adv spend 2 [For the other] = /challenge grace vs Bandit spend 2 10/12 adv
        /test my own d20 landed on 7, grace = /test grace rolled 7
        /challenge might vs Brigand 12, at disadvantage since the sun is in my eyes [For my side] = /challenge might dis vs Brigand 12
        /challenge Ash pits his might against the Troll 16 as Birch looks on = /challenge might vs Troll 16
        /test it's pitch dark so my grace roll is at disadvantage = /test grace dis
        /character new Cedar with might twelve and grace eight = /character new Cedar might 12 grace 8
        /test might to force the door with advantage = /test might adv
        /character new Elm with Might 12 and Grace 10 = /character new Elm might 12 grace 10
        /test might as a last resort = /test might
        /character edit might goes up to 15 = /character edit might 15
        /test might using 2 points = /test might spend 2
        /challenge Birch to arm wrestling, might = /challenge might vs Birch
    """,
    ("prismatic", "Guest"): """
        /character new Pip prismatic grace 15, 9 might [might 9] = /character new Pip prismatic grace 15 might 9
    """,
    ("own", "GM"): """
        /game remove move [Only move] = /game rule drop move
    """,
}


@pytest.mark.parametrize(("name", "who"), ALIKE)
async def test_a_line_is_read_as_it_was_meant(tmp_path, name, who):
    async with tables(tmp_path / "bot.db") as ready:
        for row in map(str.strip, ALIKE[name, who].strip().splitlines()):
            typed, plain = row.split(" = ")
            line, _, label = typed.removesuffix("]").partition(" [")
            table = await ready.at(name)
            if label:
                asked = await table.types(who, line)
                assert (asked.refused, asked.dice) == (True, ""), row
                line = {use.label: use for use in asked.offers()}.get(label)
                assert line, f"{row}: {asked}"
            got = await outcome(table, who, line)
            assert got["reply"] == "done", row
            assert got == await outcome(await ready.at(name), who, plain), row


async def test_what_might_be_meant_to_count_is_not_passed_over(tmp_path):
    lines = {
        "tails": "/test body dc4 skip bucking as Clover; /test body dc4 isn't upgraded as Clover; /test body no longer upgraded as Clover; "
        "/bag spend 1,5 bits as Clover; /call body dc4 until midnight; /call body dc4 by Friday; "
        "/stamina eat 2 as Clover; /call body dc4 everyone except Clover and poor little Zephyr; "
        "/npc kill Clover; /bag loot in the den you find thirty bits; /track Clover poisoned (keep it secret); /npc Troll waits in secret body d6; "
        "/track good roleplay gets Clover 2 tokens; /stamina the rock hits Clover for 3 and Zephyr for 2; "
        "/npc Spy body d6, keeping out of sight; /bag drop 5 bits, given to Zephyr as Clover; "
        "/call body dc4 pegasi only; /roll 4d6 no ones; /roll 3d6 middle die; /roll 5d10 count evens; "
        "/roll 6d6 count the pairs; /roll 2d6 quartered; /npc several goblins body d6",
        "dnd": "/roll d20+2 or dex; /npc 2 orcs 1 ogre; /call tor str, lyra dex dc12; /npc orc hp 15 ogre hp 59; /npc orc and ogre; /npc kill goblin 1; /character edit tor ac 18, lyra ac 14; /bag give tor lyra potion; /character edit Tor ASI str +2; /test wis save bless -1d4 as Tor; /test cha with bardic inspiration as Tor; /game rule pool cool d6: 6 Hit, else Miss; /stamina Tor ate 2 apples; /test dex dc4 I threw 3 rocks as Tor; /stamina Tor +5 temp hp; /stamina Goblin 1 -8 resistant; /character edit Tor current hp 5; /character edit Tor base ac 12",
        "relics": "/rest safe for Kit, risky for Anryo; /test scav 4 +2d6 for tools, -1d6 for dark as Kit; "
        "/track Kit stress +3 and shaken; /track doom +1, Kit failed; /track new gm only alarm 4, plot 5; /track new arrows 10, limit 20; "
        "/test scav 5 for Anryo and Kit, Kit +1d6; /call stallion 4 all, -1d6 for Anryo only",
        "empty": "/roll d20+6 vs 15, d20+4 vs 15, both adv; /roll d20+3 x4 vs 13; /roll d20 dex +2 prof +1; "
        "/test savage d6 no wild die; /test dnd +3 +2 prof dc 12; /character new Bram dnd str and con 15; /turn order Kara 18, Bo, orcs 14",
        "ff": "/track Mira cursed and skill -2; /roll d6 and lose that much stamina; /track the toll costs Mira 5 gold; /stamina +4 from provisions as Zagor; "
        "/test skill or lose 1 luck as Zagor; /test skill, 2 because it is dark as Zagor; /test skill hard as Zagor; /character edit Zagor increase skill by 1; /rest no sleep; "
        "/test I try to patch Zagor up with healing as Mira; /rest by the fire; /fight orcs hired by a wizard skill 6 stamina 5",
        "ff-open": "/fight next round; /roll 2d6 for damage times two; /roll 2d6 for damage, doubled; "
        "/fight mira flees, zagor attacks orc; /fight it out, goblin first then orc; "
        "/fight both attack the orc; /fight attack orc use luck; /fight attack orc and use luck; /fight the orc screams and flees as Zagor; "
        "/fight Mira trips, the orc laughs and flees; /stamina a rock lands by the goblin",
        "relics-open": "/turn split stress; /turn trait Kit Wounded -1d6; /turn trait everyone but Kit Pinned -1d6; /turn -1d6 everyone except Anryo; "
        "/turn -1d6 for two rounds; /turn split angry venger guards; /turn close Kit",
        "tails-map": "/map distance clover to wolf 2, zephyr to wolf 1; /stamina Wolf 1 -7 and prone, Wolf 2 -3; "
        "/bag drop everything but the ponybalm and bits as Clover; /npc Ogre stamina 10, max stamina 20; "
        "/npc Ogre body d10, Imp body d4, keep them secret; /stamina Clover -2, Zephyr dazed; "
        "/map place Archer L1 and place Sniper L2 and hide them; /map wall A1 and hide it; "
        "/map remove Wolf 1 when he dies; /bag pocket watch as Clover; "
        "/map Wolf 1 fires arrow into E4; /map Clover looks towards H4; "
        "/turn Zephyr's with Clover so let's skip her; /turn done, over to Wolf 2; "
        "/stamina if the trap hits Clover for 3; /bag spend two hundred and fifty bits as Clover; "
        "/turn plan dive at Wolf 2 as Zephyr; "
        "/turn over to Zephyr; /turn skip Clover, Zed; /bag drop rope, the old lamp as Clover",
        "prismatic": "/challenge Troll 16 vs Ash might, adv for Troll and dis for Ash; "
        "/challenge Ash grace vs Thief 14, dis for all but the thief; "
        "/challenge Ash might vs Cultist 9 vs Priest 13, both enemies dis; "
        "/test might very hard as Ash; /test as Ash might to negate his disadvantage; "
        "/character edit Ash raise might by 2",
    }
    async with tables(tmp_path / "bot.db") as ready:
        for name, line in ((at, one) for at in lines for one in lines[at].split("; ")):
            assert (await (await ready.at(name)).types("GM", line)).refused, line
        table = await ready.at("tails")
        (fix,) = (await table.types("GM", "/npc Troll body d10 hp 20")).offers()
        await table.uses("GM", fix)
        assert (await table.facts())["Troll: Stamina"] == "20/20"


async def test_a_test_answers_a_call_however_either_is_worded(tmp_path):
    async with tables(tmp_path / "bot.db") as ready:
        for called, typed in [
            ("body dc4", "body dc4"),
            ("body 4", "body difficulty 4"),
            ("body with a difficulty of four", "body 4"),
            ("body dc 4", "my body please"),
        ]:
            table = await ready.at("tails")
            await table.types("GM", f"/call {called}")
            rolled = await table.types("Player", f"/test {typed}")
            assert rolled.reply.footer == "Body d8", typed
            assert "against Difficulty 4" in str(rolled), typed
            assert (await table.facts())["open card 1 awaits"] == "Friend", typed


async def test_a_test_answers_a_call_that_all_must_pass(tmp_path):
    async with tables(tmp_path / "bot.db") as ready:
        table = await ready.at("prismatic")
        await table.types("GM", "/call might all")
        await table.types("Player", "/test might")
        assert (await table.facts())["open card 1 awaits"] == "Friend"


async def test_a_roll_with_another_stat_does_not_answer_a_call(tmp_path):
    async with tables(tmp_path / "bot.db") as ready:
        table = await ready.at("empty")
        await table.types("Player", "/character new Borin dnd str 16 dex 12")
        await table.types("GM", "/call save str dc12")
        for line in ("/test save dex", "/test save dex -str"):
            assert "still waiting" in str(await table.types("Player", line)), line


async def test_what_a_foe_attacks_with_is_its_own(tmp_path):
    async with tables(tmp_path / "bot.db") as ready:
        for lines in [
            ["/scuffle Bear attacks Clover with bite"],
            ["/scuffle Bear attacks Clover with bite d12"],
            ["/scuffle Bear vs Clover", "/scuffle Bear uses bite"],
        ]:
            table = await ready.at("tails")
            for line in ["/npc Bear body d10 stamina 30 bite d12 hidden", *lines]:
                assert not (await table.types("GM", line)).refused, line
            assert "Bite d12 vs Body d8" in str(await table.types("GM", "/odds scuffle")), lines


async def test_a_counter_can_be_kept_for_one_character_or_for_each(tmp_path):
    async with tables(tmp_path / "bot.db") as ready:
        table = await ready.at("tails")
        for who, line in [
            ("Player", "/track new slots 3/3 as Clover"),
            ("Player", "/track slots -1"),
            ("GM", "/track new bits 0 for everyone"),
            ("GM", "/track bits +2 everyone"),
            ("Friend", "/track bits +3"),
        ]:
            assert not (await table.types(who, line)).refused, line
        facts = await table.facts()
        kept = [facts[name] for name in ("Clover: slots", "Clover: bits", "Zephyr: bits")]
        assert kept == ["2/3", "2", "5"]
        assert (await table.types("Friend", "/track slots -1")).refused


async def test_what_only_the_words_of_a_reply_show(tmp_path):
    async with tables(tmp_path / "bot.db") as ready:
        table = await ready.at("ff-open")
        assert "for Throm" in str(await table.types("Friend", "/fight attack orc # for Throm"))
        await table.types("GM", "/npc Innkeeper skill 4 stamina 6")
        listed = str(await table.types("GM", "/log last three rolls"))
        assert ("Orc" in listed, "Innkeeper" in listed) == (True, False)


async def test_a_note_is_shown_whole(tmp_path):
    async with tables(tmp_path / "bot.db") as ready:
        for name, who, line, note in [
            ("ff-open", "Player", "/fight swing my sword at the orc", "my sword at the orc"),
            ("ff-open", "Player", "/fight just fight it out", "Fighting it out"),
            ("relics-open", "Player", "/turn assist by holding the light", "holding the light"),
            ("relics-open", "Friend", "/turn lead and roll 4d6", "resolved · Kit"),
            ("tails-map", "GM", "/turn skip clover, she's afk", "“she's afk”"),
            ("relics-open", "GM", "/challenge minor scav 3 take the bridge", "take the bridge"),
            (
                "prismatic",
                "GM",
                "/challenge Troll 12 vs Ash might",
                "Contest / Troll 12/12 · ready",
            ),
            ("ff", "GM", "/fight the face of doom skill 5 stamina 5", "Face of doom"),
            ("tails", "Player", "/bag add apple, this old map", "and this old map"),
            ("tails", "Friend", "/rest I camp in the woods", "I camp in the woods"),
        ]:
            assert note in str(await (await ready.at(name)).types(who, line)), line


async def test_the_gm_switches_the_game_in_words(tmp_path):
    async with tables(tmp_path / "bot.db") as ready:
        table = await ready.at("empty")
        assert (await table.types("Player", "/table rules switch to relics")).refused
        await table.types("GM", "/table rules switch to relics")
        assert "Relics" in (await table.types("GM", "/gm")).reply.headline


async def test_a_house_rule_is_changed_in_words(tmp_path):
    async with tables(tmp_path / "bot.db") as ready:
        table = await ready.at("ff")
        for line, now in [
            ("turn on deadly blows", "off → on"),
            ("no deadly blows", "on → off"),
            ("set the sleep rule to 4", "2 → 4"),
            ("reset sleep", "4 → 2"),
        ]:
            assert now in str(await table.types("GM", f"/table rules {line}")), line


async def test_a_foe_with_no_sheet_is_not_taken_for_a_note(tmp_path):
    async with tables(tmp_path / "bot.db") as ready:
        table = await ready.at("ff-open")
        assert (await table.types("Player", "/stamina orc -2")).refused
        bitten = await outcome(table, "Player", "/stamina -2 bitten by the orc")
        assert (bitten["facts"]["Zagor: Stamina"], "5/5" in bitten["foes"]) == ("12/20", True)
        assert "3/5" in (await outcome(table, "GM", "/stamina orc -2"))["foes"]


async def test_roles_that_carry_over_offer_the_lead_and_one_may_take_stress_unnamed(tmp_path):
    async with tables(tmp_path / "bot.db") as ready:
        table = await ready.at("relics-open")
        await table.types("Player", "/turn lead")
        await table.types("Friend", "/turn assist")
        assert "Lead instead" not in [use.label for use in table.visible("Friend")]
        await table.types("Player", "/turn roll rolled 2 2 2 2")
        await table.types("GM", "/turn roll rolled 5 2 2 2 2")
        assert not (await table.types("Friend", "/turn take 1 stress")).refused
        facts = await table.facts()
        assert (facts["Anryo: Stress"], facts["Kit: Stress"]) == ("0/10", "1/10")
        await table.types("GM", "/turn stress evenly")
        assert "Lead instead" in [use.label for use in table.visible("Friend")]


async def test_a_call_for_initiative_takes_scores(tmp_path):
    async with tables(tmp_path / "bot.db") as ready:
        result = await (await ready.at("prismatic")).types("GM", "/call initiative Ash 4, Birch 17")
        assert ("Birch · 17 / Ash · 4" in str(result), result.dice) == (True, "")


async def test_the_end_of_an_npcs_name_is_the_npc_only_where_nobody_else_is_named(tmp_path):
    async with tables(tmp_path / "bot.db") as ready:
        table = await ready.at("tails")
        await table.types("GM", "/npc Giant Spider body d6 stamina 10")
        await table.types("GM", "/stamina spider 3 damage Clover")
        await table.types("GM", "/stamina spider -1")
        assert (await table.types("GM", "/stamina 2 stamina -3")).refused
        facts = await table.facts()
        assert (facts["Clover: Stamina"], facts["Giant Spider: Stamina"]) == ("9/12", "9/10")


async def test_a_roll_on_somebody_offers_harm_only_for_a_blow(tmp_path):
    async with tables(tmp_path / "bot.db") as ready:
        table = await ready.at("dnd")
        assert "Lyra · HP −" in str(await table.types("GM", "/roll 2d4 claws on Lyra"))
        assert "Lyra · HP −" not in str(await table.types("GM", "/roll 2d4+2 potion on Lyra"))
