words: [Fire, Ice, Door, Sleep, Rust, Fog, Bone]
