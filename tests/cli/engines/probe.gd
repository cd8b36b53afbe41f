extends SceneTree


func _init():
	var pack = load("res://gridwright_levels.gd").new()
	if pack.load_file("res://levels.toml") == OK:
		for level in pack.levels:
			if level["genre"] == "blocks":
				print("%s|%d" % [level["rows"][0], round(pack.fall_seconds(level, 2) * 1000)])
				continue
			var box = pack.cells(level, "box")[0]
			print("%s|%s|%d,%d|%s" % [level["title"], level["rows"][1], box.x, box.y, pack.meta_value(level, "music.tracks.1")])
			for keg in pack.placed(level, "keg"):
				print("keg at %d,%d" % [keg.x, keg.y])
		var world = pack.pack["world_names"][0]
		var first = pack.world(world)[0]
		print("%s in %s|%d|%s" % [first["id"], world, pack.field(first, "coin count") + 1, pack.decoration(first)[Vector2(1, 0)]])
	quit()
