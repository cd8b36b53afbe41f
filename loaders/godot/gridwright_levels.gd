# Loads levels from the file that `gridwright export PACK -o levels.toml` writes.
# This script works in both Godot 3 and Godot 4. For example:
#
#   var pack = preload("res://gridwright_levels.gd").new()
#   if pack.load_file("res://levels.toml") == OK:
#       for cell in pack.cells(pack.levels[0], "box"):
#           add_box(cell)
#
# By default, Godot leaves TOML files out of an exported game. Add *.toml to the filter for
# non-resource files, under Project > Export > Resources.

const EXPORT_VERSION = 1

# After load_file, `pack` is a dictionary of the pack's keys, and `levels` has a dictionary for each level.
var pack = {}
var levels = []


func load_file(path):
	var file = ConfigFile.new()
	var error = file.load(path)
	if error == ERR_FILE_NOT_FOUND or error == ERR_FILE_CANT_OPEN or error == ERR_CANT_OPEN:
		push_error("%s can't be opened, so the game has no levels. An exported game needs *.toml in its export filter: Project > Export > Resources, the filter for non-resource files." % path)
	if error != OK:
		return error
	if file.get_value("pack", "export_version", 0) != EXPORT_VERSION:
		return ERR_FILE_UNRECOGNIZED
	pack = _section(file, "pack")
	levels = []
	for index in range(pack["level_count"]):
		levels.append(_section(file, "levels.%d" % index))
	return OK


# Returns the level's cells that hold one kind of thing, such as "wall", "box" or "jelly", as Vector2s.
func cells(level, kind):
	var found = []
	for index in range(level.get(kind + "_x", []).size()):
		found.append(Vector2(level[kind + "_x"][index], level[kind + "_y"][index]))
	return found


# For a match-3 level: where one of the pack's own elements starts, as Vector2s.
func placed(level, element):
	var found = []
	for index in range(level.get("placed_elements", []).size()):
		if level["placed_elements"][index] == element:
			found.append(Vector2(level["placed_x"][index], level["placed_y"][index]))
	return found


# Returns the levels of one of the worlds that pack["world_names"] lists, in order.
func world(name):
	var found = []
	for level in levels:
		if level.get("world", "") == name:
			found.append(level)
	return found


# Returns a level's value of one of the pack's fields, in the field's type.
func field(level, name, fallback = null):
	var index = pack.get("field_names", []).find(name)
	return fallback if index < 0 else level.get(pack["field_keys"][index], fallback)


# Returns the level's decoration, as a dictionary from each cell's Vector2 to the name there.
func decoration(level):
	var found = {}
	var places = cells(level, "decoration")
	for index in range(places.size()):
		found[places[index]] = level["decoration_names"][index]
	return found


# Looks up a value of the pack's or level's `meta` table by its dotted key, such as "waves.0.kind".
func meta_value(record, key, fallback = ""):
	var index = record["meta_keys"].find(key)
	return fallback if index < 0 else record["meta_values"][index]


# For a blocks level: the seconds that a piece takes to fall one row, at speed level `number`.
func fall_seconds(level, number):
	var falls = level["curve_fall_micros"]
	return falls[int(clamp(number - level["curve_levels"][0], 0, falls.size() - 1))] / 1000000.0


func _section(file, section):
	var values = {}
	for key in file.get_section_keys(section):
		values[key] = file.get_value(section, key)
	return values
