//! Maps from Tiled and LDtk.

use std::path::Path;

use gridwright_formats::{Format, Pack, ReadOptions, load, load_bytes};
use gridwright_rules::Code;

#[test]
fn flips_compression_chunks_tilesets_worlds_and_external_levels_are_read() {
    for (name, ids) in [
        ("finite.tmx", &["finite"][..]),
        ("chunks.tmj", &["chunks"]),
        ("worlds.ldtk", &["A/Near", "B/Far"]),
    ] {
        let levels = load(&Path::new("tests/samples/maps").join(name)).unwrap().0.levels;
        assert_eq!(levels.iter().map(|level| &level.id).collect::<Vec<_>>(), ids);
        for level in levels {
            assert_eq!(
                (level.problems(), level.title.as_deref()),
                (&[][..], Some("Shed")),
                "{name}"
            );
            assert_eq!(level.meta().unwrap()["world"].as_integer(), Some(2));
            assert_eq!(level.draft.unwrap().rows(), ["#####", "#@$.#", "#####"], "{name}");
        }
    }
}

fn bare_map(data: &str) -> String {
    format!(
        r#"<map version="1.8" orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="art" tilewidth="8" tileheight="8" tilecount="9" columns="9"/>
        <layer name="Layer 1" width="3" height="1"><data encoding="csv">{data}</data></layer></map>"#
    )
}

#[test]
fn tiles_without_a_meaning_are_named_and_a_legend_maps_them() {
    let read = |legend: &str| {
        let mut options = ReadOptions::default();
        options.legend = legend.parse().unwrap();
        load_bytes(bare_map("1,2,3").as_bytes(), Path::new("map"), &options)
            .unwrap()
            .pack
            .levels
            .remove(0)
    };
    let partly = read("0=player,1=box");
    assert!(
        partly.problems()[0].code == Code::UnmappedTile
            && partly.problems()[0].message.contains("art:2")
    );
    assert_eq!(read("0=player,1=box,art:2=.").draft.unwrap().rows(), ["@$."]);
    assert_eq!(read("0=red,1=random,2=box2").draft.unwrap().rows(), ["r?2"]);
}

#[test]
fn a_damaged_map_is_an_error() {
    for text in [
        bare_map("1"),
        bare_map("1,2,3").replace("width=\"3\"", "width=\"999999999\""),
        bare_map("1,2,3").replace("</map>", ""),
    ] {
        assert!(Pack::parse(&text, Format::Tmx).is_err(), "{text}");
    }
}

#[test]
fn every_key_of_a_level_survives_a_map() {
    let pack = Pack::parse(include_str!("samples/format-1.toml"), Format::Toml).unwrap();
    for (_, part) in pack.split(Path::new("map.tmx")) {
        assert_eq!(
            Pack::parse(&part.write(Format::Tmx).text, Format::Tmx).unwrap().levels,
            part.levels
        );
    }
}
