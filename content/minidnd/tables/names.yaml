# Names for Minidnd characters: a given name, then a byname.
given_names:
  rows: [Agnes, Alard, Aldith, Amadi, Amice, Anka, Ansel, Avice, Baldo, Bartle, Beda, Berrit, Bettris, Bodo,
    Bram, Brid, Cade, Cass, Cecily, Col, Corm, Cuddy, Dagny, Dickon, Dob, Dorcas, Drogo, Dunya, Ebba, Eda,
    Edric, Effie, Elspet, Emmot, Enoch, Esau, Etta, Faddei, Fen, Folke, Frida, Gam, Garrod, Gerd, Gib, Godda,
    Greet, Griff, Gunna, Hamo, Hawise, Hob, Hodge, Hulda, Ib, Ida, Ilse, Imre, Isk, Ivo, Jankin, Jarek,
    Jennet, Joss, Jutta, Kasia, Kell, Kit, Lambert, Lark, Lettice, Lob, Lubo, Mab, Madoc, Malkin, Marek, Maud,
    Meg, Milos, Mungo, Nan, Ned, Nessa, Noll, Nuala, Oda, Odo, Olwen, Orla, Osk, Parnel, Perkin, Piers, Pim,
    Quill, Rafe, Ragna, Rook, Runa, Sabra, Saul, Sib, Sim, Sorrel, Sunna, Tam, Tansy, Thirza, Tibb, Tobit,
    Ulf, Una, Urse, Vesna, Wat, Wenna, Wilmot, Wyn, Yann, Yara, Ysolt, Zeb, Zofia, Zuri]

bynames:
  rows: [Tallow, Two-Coats, the Younger, of the Weir, Ashpit, Barleycorn, Blackthumb, Bogbean, Bracken,
    Bramble, Burdock, Candlewick, Chaff, Clinker, Clod, Coldharbour, Cobb, Crake, Crowfoot, Culvert, Darnel,
    Dimmock, Ditchfield, Dregs, Eelpot, Fallow, Farthing, Fennel, Flint, Furrow, Gallowglass, Gammon, Gleaner,
    Gorse, Gristle, Groat, Harrow, Hayward, Hemlock, Henbane, Hogg, Hurdle, Kettle, Lime, Loam, Lychgate,
    Mangle, Marl, Marrow, Midden, Mildew, Mudge, Nettle, Oakum, Offal, Peat, Pinfold, Pottage, Quagg, Ragwort,
    Reeve, Rennet, Rushlight, Sallow, Sedge, Sexton, Sloe, Sops, Souter, Stubble, Suet, Tanner, Teasel,
    Thatch, Tithe, Turnip, Wattle, Whey, Withy, Yarrow, Half-Loaf, No-Supper, One-Boot, Three-Teeth, Wet-Foot,
    Come-Lately, Never-Wed, Owes-a-Pig, Thrice-Dipped, Bad-Penny, Cold-Hands, Long-Shins, Crow-Scarer,
    Half-Hanged, Mind-the-Dog, the Elder, the Damp, the Unasked, the Foundling, the Spare, the Unburied,
    the Lodger, the Other One, the Mostly Honest, the Late, the Hoarse, the Left-Behind, the Unthanked,
    of the Marsh, of the Low Field, of Gibbet Lane, of the Burnt Mill, of No Parish, of the Ford,
    of Nether End, of the Old Kiln, from Downriver, from Over the Hill, atte Well, Underbridge]
