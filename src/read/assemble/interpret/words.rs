//! The words that people name things with, and what a name made of them says.
//!
//! The head word decides: the last, once colours, numbers, directions and the like are set aside. So
//! `door_red_left` is a door, and `ExitSign` is a sign.

use heck::ToSnakeCase;

/// A `?` marks a sort that the word only suggests.
const HEADS: &[(&str, &str)] = &[
    ("door", "door doorway gate portcullis grate bars"),
    ("key", "key keycard"),
    ("start", "start spawn player hero"),
    ("start?", "entrance entry protagonist avatar"),
    ("exit", "exit goal finish"),
    ("exit?", "stair staircase stairway flag flagpole win victory"),
    ("hazard", "spike lava hazard killzone deathzone killbox"),
    ("terrain", "terrain platform"),
    (
        "treasure",
        "coin gold gem chest treasure diamond jewel ruby emerald loot collectible collectable",
    ),
    ("pickup", "item pickup powerup potion heart health life ammo"),
    (
        "pickup?",
        "weapon sword shield bow arrow bomb gun food apple scroll star crystal ring map compass money orb",
    ),
    ("switch", "switch lever button plate crank trigger valve terminal console"),
    ("portal", "portal teleporter teleport warp"),
    (
        "wall",
        "wall collision collider solid obstacle blocker barrier boundary fence hedge blocked blocking impassable unwalkable",
    ),
    ("floor", "floor ground background bg grass road carpet rug walkable"),
    ("ladder", "ladder rope vine"),
    (
        "marker",
        "camera light spotlight sound audio music label text comment note message popup pop particle emitter waypoint checkpoint room shadow overlay overhead",
    ),
    (
        "fixture",
        "crate barrel box rock boulder stone torch lamp lantern candle sign pot vase statue table chair bed shelf bench fountain tree bush plant pillar column block frame mat hole banner decoration decor prop enemy monster mob npc guard trap spawner",
    ),
];

/// They tell keys and their doors apart.
const COLOURS: &str = "red green blue yellow orange purple violet pink cyan magenta white black grey gray brown gold golden silver bronze copper brass iron";
const STATES: &str = "north south east west up down left right top bottom horizontal vertical normal open opened closed locked unlocked lock tile object obj entity layer sprite prefab main default the";
const SIZES: &str = "small big large boss master";
/// They go with the sorts that are places, as in `SpawnPoint` or `collision_box`.
const PLACES: &str = "point position pos location spot marker zone area trigger region pad";
const SHAPES: &str = "box rect rectangle line shape polygon block mask map zone area";
/// A start, an exit or a wall of theirs is not the player's.
const OTHERS: &str =
    "enemy enemies monster mob npc boss bullet projectile camera path patrol item dead no non";
const OF_THE_PLAYER: &str = "player hero level game map stage start starting spawn initial first";
/// Such a wall may give way, or be only a picture of one.
const YIELDING: &str = "moving movable moveable pushable removable breakable destructible destroyable secret fake false hidden cracked oneway one way back background bg decor deco decoration";

pub(super) fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word || word.strip_suffix('s') == Some(it))
}

pub(super) fn is_colour_or_letter(word: &str) -> bool {
    word.chars().count() == 1
        || is_among(COLOURS, word)
        || word.bytes().all(|it| it.is_ascii_digit())
}

fn sort_of(word: &str) -> Option<&'static str> {
    HEADS.iter().find(|(_, words)| is_among(words, word)).map(|&(category, _)| category)
}

/// In lower case. A number is a word of its own, and so are two known words that are run together.
pub(super) fn split(name: &str) -> Vec<String> {
    let is_known = |word: &str| {
        word.len() > 2
            && (sort_of(word).is_some()
                || [COLOURS, STATES, SIZES, PLACES, OF_THE_PLAYER, "enemy end next kill"]
                    .iter()
                    .any(|it| is_among(it, word)))
    };
    let mut words = Vec::new();
    for word in format!("{name:.80}").to_snake_case().split('_').filter(|word| !word.is_empty()) {
        let letters = word.trim_end_matches(|it: char| it.is_ascii_digit());
        let mut halves = (1..letters.len()).filter_map(|at| letters.split_at_checked(at));
        let halves = (letters.len() > 5 && !is_known(letters))
            .then(|| halves.rfind(|(a, b)| is_known(a) && is_known(b)));
        let (first, second) = halves.flatten().unwrap_or((letters, ""));
        words.extend(
            [first, second, &word[letters.len()..]]
                .into_iter()
                .filter(|it| !it.is_empty())
                .map(|word| if is_misspelt_collision(word) { "collision" } else { word }.into()),
        );
    }
    words
}

fn is_misspelt_collision(word: &str) -> bool {
    let is_near = |right: &str| strsim::osa_distance(word, right) <= 1;
    word.starts_with('c')
        && word.len() > 5
        && ["collision", "collisions", "collide", "collides", "collider", "collidable"]
            .into_iter()
            .any(is_near)
}

#[derive(Clone, Default)]
pub(super) struct Name {
    pub(super) category: Option<&'static str>,
    /// The words that tell it from others of its sort: `red` in `RedKey`.
    pub(super) variety: String,
    pub(super) is_locked: bool,
}

impl Name {
    pub(super) fn new(name: &str) -> Self {
        let words = split(name);
        let mut words: Vec<&str> = words.iter().map(String::as_str).collect();
        // In `PileOfGold` and `door_to_cellar`, the head comes first.
        let tail = words.split_off(
            words
                .iter()
                .skip(1)
                .position(|it| ["of", "to", "for"].contains(it))
                .map_or(words.len(), |at| at + 1),
        );
        let is_aside = |word: &str| {
            is_colour_or_letter(word) || is_among(STATES, word) || is_among(SIZES, word)
        };
        let last = |end: usize| {
            words[..end]
                .iter()
                .rposition(|word| !is_aside(word))
                .or(words[..end].iter().position(|word| sort_of(word).is_some()))
        };
        let Some(mut head) = last(words.len()) else {
            return Self {
                is_locked: words.contains(&"lock") || words.contains(&"locked"),
                ..Self::default()
            };
        };
        if let Some(before) = last(head) {
            let goes_with = match sort_of(words[before]) {
                Some("wall") => SHAPES,
                Some("start" | "start?" | "exit" | "exit?" | "portal" | "hazard") => PLACES,
                Some("key" | "treasure") => "item pickup card",
                _ => "",
            };
            head = if is_among(goes_with, words[head]) { before } else { head };
        }
        let word = words.remove(head);
        let has = |list: &str| words.iter().any(|word| is_among(list, word));
        let is_players = words.iter().all(|it| {
            is_aside(it) && *it != "boss" || is_among(PLACES, it) || is_among(OF_THE_PLAYER, it)
        });
        let category = match sort_of(word) {
            _ if has("exit goal finish")
                && is_among("door doorway gate portal stair ladder flag hatch pole line", word) =>
            {
                Some("exit")
            }
            _ if is_among("level stage", word) && has("end next finish exit") => Some("exit"),
            _ if has("next") && has("level stage") => Some("exit"),
            _ if is_among(SHAPES, word) && has("kill death") => Some("hazard"),
            _ if word == "flag" && has("check checkpoint save") => Some("pickup"),
            None | Some("floor" | "terrain") if has("lava spike") => Some("hazard?"),
            _ if word == "trap" && has("lava spike") => Some("hazard?"),
            _ if word == "spawner" && has("player hero") => Some("start"),
            _ if word == "end" && is_players => {
                Some(if has("level stage game map") { "exit" } else { "exit?" })
            }
            _ if is_among(PLACES, word) && has("end") => Some("exit?"),
            _ if is_among(PLACES, word) && has("check save trigger") => Some("pickup"),
            None if has("powerup") => Some("pickup"),
            Some("pickup?") if has("pickup powerup") => Some("pickup"),
            Some("start" | "start?") if !is_players => Some("fixture"),
            Some("exit" | "exit?") if has(OTHERS) || has("fake false") => None,
            Some("wall") if has(OTHERS) => Some("marker"),
            Some("wall") if has(YIELDING) => Some("wall?"),
            Some("floor") if has("no non not") => Some("wall"),
            Some("floor" | "marker") if words.iter().any(|it| sort_of(it) == Some("wall")) => {
                Some("wall?")
            }
            Some("floor") if has("acid fire trap ice") => None,
            category => category,
        };
        let is_gate = category == Some("door") || word == "block";
        let is_locked = has("lock locked") || is_gate && has("key boss sealed barred");
        let telling = words
            .iter()
            .chain(tail.iter().skip(1))
            .filter(|word| !is_among(STATES, word) && !is_among("key item pickup card", word));
        Self { category, variety: telling.copied().collect::<Vec<_>>().join(" "), is_locked }
    }
}

#[cfg(test)]
#[test]
fn the_head_word_decides() {
    for (category, names) in [
        (
            Some("start"),
            "PlayerStart,spawn_point,Spawn Point,playerspawn,Player1,start-position,HERO,PlayerSpawner,LevelStart",
        ),
        (Some("exit"), "exit-point,LevelExit,ExitDoor,GoalFlag,FinishLine,LevelEnd,exit_zone_2"),
        (Some("exit"), "goal,finish,end_level,next_level,NextLevel,next_level_portal,endlevel"),
        (Some("exit?"), "Stairs,stairs_down,EndPoint,Flag,WinZone"),
        (Some("hazard"), "Spike,spikes_up,Lava,killzone,lava_kill_zone,DeathArea,Hazards"),
        (Some("hazard?"), "SpikeTrap,LavaPool,lava_floor"),
        (Some("terrain"), "Terrain,Platforms"),
        (Some("wall"), "Colision,collisons,Colliders"),
        (
            Some("wall"),
            "Invisible Wall,collision-line,CollisionBox,Obstacles,wall_top,NonWalkable,Walls2,blocker",
        ),
        (Some("wall?"), "SecretWall,moving-obstacle,Walls_Room1,SolidGround"),
        (Some("door"), "door_a_left,GoldDoor,LockedDoor,IronGate,door_to_cellar,reddoor"),
        (Some("key"), "key_gold,GoldKey,KeyA,boss_key,KeyCard,KeyPickup"),
        (Some("treasure"), "TreasureChest,gold_coin,Diamonds,Gold"),
        (Some("fixture"), "ExitSign,EnemySpawn,KeySpawn,DoorFrame,wall_torch,KeyHole,BossSpawn"),
        (Some("marker"), "enemy_collision,SpotLight,PlayerCamera"),
        (Some("pickup"), "powerup-bow,HealthPotion,check-point,TriggerArea"),
        (Some("switch"), "DoorTrigger,PressurePlate,door_switch"),
        (None, "Monkey,PickupTruck,Gargoyle,Wallet,Keyboard,Startle,EnemyExit,PlayerName,DeadEnd"),
    ] {
        for name in names.split(',') {
            assert_eq!(Name::new(name).category, category, "{name}");
        }
    }
    assert_eq!(
        ["door_a_left", "RedKey", "LockedDoor", "Key2"].map(|it| Name::new(it).variety),
        ["a", "red", "", "2"]
    );
}
