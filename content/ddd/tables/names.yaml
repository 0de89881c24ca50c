# Naming traditions for D,D&D characters: any given name goes with any family name of its row.
cultures:
  columns: {given: list, family: list, family_first: flag}
  rows:
    - id: yoruba
      given: [Abeni, Adunni, Bayo, Bisola, Dapo, Dayo, Folake, Gbenga, Iyabo, Jide, Kehinde, Kunle, Lanre,
        Morayo, Niyi, Peju, Ronke, Rotimi, Sola, Temilade, Titilayo, Tunji, Wura, Yetunde, Yinka]
      family: [Adebisi, Adegoke, Adeleye, Afolabi, Ajayi, Akande, Akinola, Alabi, Aremu, Ayeni, Bamgbose,
        Daramola, Fadipe, Falade, Ilori, Kolade, Ogundipe, Ojo, Oladipo, Olaniyan, Omotoso, Oyelaran, Oyewole,
        Salako, Sobande]
    - id: akan
      given: [Aba, Abena, Adwoa, Afua, Akosua, Akua, Ama, Araba, Ato, Ebo, Efua, Ekow, Esi, Fiifi, Kakra,
        Kobina, Kojo, Kukua, Kwabena, Kwaku, Kwasi, Panyin, Serwaa, Yaa, Yaw]
      family: [Acquah, Adomako, Afriyie, Agyapong, Amankwah, Amoako, Ampofo, Ankomah, Antwi, Asiedu, Baffoe,
        Bediako, Boakye, Bonsu, Dankwa, Duah, Fosu, Gyamfi, Kyei, Nkansah, Obeng, Ofosu, Sarpong, Twumasi,
        Yamoah]
    - id: amharic
      given: [Abeba, Almaz, Azeb, Biruk, Dawit, Eden, Ermias, Eyob, Fikirte, Frehiwot, Henok, Hirut, Kalkidan,
        Lulit, Mahlet, Mekdes, Meron, Nahom, Robel, Saba, Selam, Sintayehu, Tigist, Yonas, Zelalem]
      family: [Abate, Admasu, Alemu, Asfaw, Ayalew, Belay, Berhanu, Damte, Demeke, Desta, Endale, Fantahun,
        Gashaw, Getahun, Gizaw, Kassa, Lemma, Mamo, Mekuria, Mulat, Negash, Shiferaw, Tilahun, Worku, Zeleke]
    - id: zulu
      given: [Andile, Ayanda, Bheki, Bongani, Busisiwe, Dumisani, Gugu, Hlengiwe, Jabulani, Khanyisile,
        Lindiwe, Lungile, Mandla, Mbali, Nandi, Njabulo, Nokuthula, Nomusa, Sanele, Sibusiso, Sipho, Thandeka,
        Thulani, Vusi, Zanele]
      family: [Bhengu, Biyela, Cebekhulu, Dladla, Dlomo, Gcabashe, Gumede, Hadebe, Hlongwane, Khanyile, Khoza,
        Luthuli, Madlala, Makhanya, Mbatha, Mdletshe, Mhlongo, Msomi, Mthiyane, Mzobe, Ngcobo, Ntuli, Nxumalo,
        Shezi, Zungu]
    - id: welsh
      given: [Aled, Angharad, Bethan, Cadfan, Carys, Dafydd, Delyth, Eirlys, Eluned, Emrys, Ffion, Geraint,
        Gethin, Gwenllian, Heledd, Huw, Idris, Iolo, Lowri, Mabli, Meirion, Nesta, Rhodri, Siân, Tegid]
      family: [Anwyl, Bebb, Beddoe, Bellis, Beynon, Blayney, Breese, Cadwallader, Eynon, Gethings, Gittins,
        Gough, Gwilliam, Havard, Kyffin, Maddocks, Mostyn, Nanney, Parry, Penry, Probert, Prosser, Prothero,
        Tudor, Yorath]
    - id: finnish
      given: [Aarne, Aino, Eero, Elina, Helmi, Ilmari, Inkeri, Jorma, Kaisa, Kalevi, Kerttu, Lauri, Marjatta,
        Onni, Outi, Pentti, Pihla, Reino, Saima, Sampo, Tapio, Terttu, Tuuli, Veikko, Vieno]
      family: [Ahola, Haapala, Halme, Hiltunen, Honkanen, Jokela, Kallio, Karhu, Kettunen, Kivelä, Koivu,
        Kurki, Lehtola, Leppänen, Myllylä, Niemelä, Nurmela, Ojala, Peltola, Rautio, Salmela, Seppälä,
        Toivola, Tuomi, Vainio]
    - id: hungarian
      family_first: yes
      given: [Ambrus, Aranka, Bence, Boglárka, Csaba, Csilla, Dezső, Emese, Enikő, Etelka, Gellért, Hajnal,
        Ildikó, Jolán, Kázmér, Levente, Lőrinc, Orsolya, Piroska, Réka, Szabolcs, Tibor, Tünde, Vince,
        Zsombor]
      family: [Almási, Bodnár, Bognár, Borbély, Csizmadia, Dobos, Erdős, Fazekas, Fodor, Halász, Hegedűs,
        Juhász, Kertes, Kormos, Lakatos, Madarász, Mészáros, Pintér, Pásztor, Révész, Sipos, Somogyi, Szűcs,
        Takács, Vadász]
    - id: italian
      given: [Agata, Anselmo, Assunta, Benedetta, Cesare, Cosimo, Donata, Elio, Ersilia, Fiorella, Fulvio,
        Gelsomina, Ilaria, Ippolito, Leandro, Loredana, Nunzia, Oreste, Orsola, Ottavia, Pasquale, Renzo,
        Saverio, Tiziana, Ugo]
      family: [Barbieri, Bellomo, Bevilacqua, Bonvicini, Calzolari, Cattaneo, Cipolla, Colombo, Fabbri,
        Farinelli, Fumagalli, Gatto, Lanzetta, Mancuso, Marangon, Molinari, Pagano, Passalacqua, Pellegrino,
        Quaranta, Sartori, Scarpa, Spadaro, Tessari, Vitale]
    - id: basque
      given: [Ainhoa, Aitor, Amaia, Ander, Arantxa, Beñat, Edurne, Eneko, Gaizka, Garazi, Gorka, Idoia, Iker,
        Irati, Itziar, Josu, Koldo, Leire, Maialen, Miren, Nekane, Oihana, Peio, Unai, Xabier]
      family: [Aldekoa, Altuna, Amezaga, Arriola, Azkarate, Barrena, Bengoetxea, Egaña, Elorza, Etxaniz,
        Gabilondo, Garate, Goiri, Ibarrola, Iturbe, Larrea, Lasarte, Mendiola, Olano, Otxoa, Sarasola, Ugarte,
        Urkiza, Zabala, Zubiri]
    - id: georgian
      given: [Archil, Bachana, Darejan, Eliso, Eteri, Givi, Guram, Irakli, Ketevan, Khatuna, Lali, Levan,
        Manana, Merab, Mzia, Natela, Nodar, Otar, Rusudan, Shalva, Tamaz, Tinatin, Tsiala, Vakhtang, Zaza]
      family: [Abesadze, Beridze, Bolkvadze, Chanturia, Darsalia, Dolidze, Gelashvili, Gogoladze, Gvazava,
        Jikia, Kapanadze, Khutsishvili, Kiknadze, Lomidze, Maisuradze, Megrelidze, Melkadze, Nozadze, Oniani,
        Papava, Ratiani, Shengelia, Tabatadze, Tsiklauri, Zoidze]
    - id: turkish
      given: [Aylin, Ayşe, Barış, Berrin, Cemil, Defne, Deniz, Ekrem, Esra, Ferit, Filiz, Gökhan, Gül, Halil,
        Işıl, Kerem, Melek, Nesrin, Okan, Selim, Sevgi, Tuncay, Zehra, Çiğdem, Özge]
      family: [Akbulut, Altınok, Arıcı, Aydemir, Balcı, Bozdağlı, Demirci, Duman, Ekinci, Gündüz, Işıklı,
        Karaca, Kavak, Keskin, Koçak, Ocak, Poyraz, Sarıkaya, Tekin, Toprak, Uysal, Yalçın, Çakmak, Çınar,
        Özbay]
    - id: persian
      given: [Arash, Azar, Babak, Bahar, Bijan, Dariush, Farhad, Farzaneh, Golnar, Homa, Jamshid, Kaveh,
        Laleh, Mahvash, Mehrdad, Mitra, Nasrin, Navid, Parisa, Payam, Roshanak, Shirin, Siavash, Sohrab,
        Taraneh]
      family: [Ahangar, Ardalan, Baghban, Bahrami, Daneshgar, Darvishi, Dehghan, Farahmand, Golzari, Hamedani,
        Javadi, Kashani, Kermani, Khorsandi, Mehrabi, Najjar, Nikpour, Omidvar, Parvaresh, Rastegar, Roshan,
        Sepehri, Tabrizi, Yazdani, Zargar]
    - id: levantine
      given: [Adib, Amal, Basil, Bushra, Dalal, Fadi, Ghada, Hala, Hani, Imad, Jumana, Karim, Lamis, Maha,
        Marwan, Nabil, Nawal, Rami, Rasha, Rima, Salma, Samir, Tarek, Widad, Ziad]
      family: [Akkad, Arafeh, Attar, Baroudi, Bitar, Dabbagh, Daher, Fakhoury, Farran, Ghannam, Halabi,
        Hallak, Homsi, Jabbour, Kanaan, Khayyat, Lahham, Mallah, Nahhas, Qattan, Sabbagh, Sayegh, Shami,
        Tahhan, Zayyat]
    - id: bengali
      given: [Anik, Aparna, Arnab, Barnali, Bikash, Chaitali, Debashis, Dipali, Gautam, Indrani, Jayanta,
        Kakoli, Madhuri, Mrinal, Nirmal, Paromita, Piyali, Pranab, Ratna, Rupak, Sharmila, Subir, Tapan, Tuli,
        Utpal]
      family: [Adhikari, Bagchi, Baidya, Barman, Basak, Bhaduri, Bhowmik, Dastidar, Ghoshal, Guha, Haldar,
        Kar, Karmakar, Kundu, Laha, Maitra, Majumdar, Mallick, Nandy, Pal, Poddar, Saha, Samanta, Sanyal,
        Talukdar]
    - id: chinese
      family_first: yes
      given: [Baozhen, Bowen, Chunhua, Dehai, Fenfang, Guiying, Haoran, Huifen, Jianyu, Jingyi, Kaiwen,
        Lanying, Lihua, Meilin, Mingzhu, Peishan, Qiuyue, Renshu, Shufen, Tianyou, Weimin, Xiulan, Yongrui,
        Yuxuan, Zhiyuan]
      family: [Bai, Cao, Cheng, Du, Fang, Feng, Gao, Guo, Han, Hou, Kong, Liang, Lin, Luo, Meng, Pan, Qian,
        Shen, Song, Tang, Wei, Xie, Xue, Ye, Zhou]
    - id: japanese
      family_first: yes
      given: [Akane, Asuka, Chiyo, Daigo, Emiko, Fumio, Genta, Hanae, Haruto, Hotaru, Isamu, Jirō, Kaede,
        Kaoru, Kiyoshi, Makoto, Michiko, Natsuki, Noboru, Rin, Saburō, Sayuri, Shinobu, Tomoe, Wataru]
      family: [Akiyama, Aoyagi, Enomoto, Fujino, Furuya, Hayami, Hirota, Hoshino, Imamura, Iwase, Kanemoto,
        Kikuta, Kurihara, Machida, Minagawa, Morishita, Nagase, Nishio, Ogino, Okabe, Sakaguchi, Shimoda,
        Sugiura, Tateno, Yanagi]
    - id: vietnamese
      family_first: yes
      given: [Bình, Bích, Châu, Cường, Diệp, Dũng, Giang, Hiếu, Huệ, Hòa, Hạnh, Khoa, Khánh, Lan, Linh, Loan,
        Nghĩa, Nhung, Quân, Quỳnh, Sơn, Thảo, Trang, Tuấn, Yến]
      family: [Bùi, Cao, Dương, Hoàng, Huỳnh, Hà, Kiều, Lâm, Lê, Lý, Lương, Mai, Nguyễn, Ngô, Phan, Phùng,
        Phạm, Trần, Trịnh, Tạ, Vũ, Đinh, Đoàn, Đặng, Đỗ]
    - id: filipino
      given: [Amihan, Bayani, Benigno, Corazon, Dakila, Dalisay, Diwata, Efren, Florante, Hiraya, Isagani,
        Jomar, Ligaya, Liwayway, Luningning, Luzviminda, Marikit, Mayumi, Nestor, Perla, Rizalino, Rodel,
        Sinag, Tala, Virgilio]
      family: [Abad, Agbayani, Bagtas, Balagot, Batungbakal, Cabral, Catacutan, Dimaano, Dizon, Galang,
        Gatdula, Ilagan, Lacsamana, Lumibao, Mabini, Macaraeg, Magsino, Manalo, Pangan, Panganiban, Salvador,
        Sumulong, Tolentino, Umali, Yabut]
    - id: maori
      given: [Anahera, Aroha, Awhina, Hine, Huia, Hēmi, Hōhepa, Ihaia, Kahu, Kiri, Manaia, Marama, Matiu,
        Mere, Moana, Ngaio, Nikau, Pania, Piripi, Rangi, Rewi, Rāwiri, Tamati, Tipene, Wiremu]
      family: [Awatere, Herangi, Hetaraka, Horomona, Kaa, Karaka, Kereama, Kīngi, Mahuika, Manihera, Matenga,
        Ngatai, Nikora, Paewai, Paraone, Pēwhairangi, Pōmare, Rangihau, Ruatapu, Taurua, Tautahi, Tāmihana,
        Tūhoro, Waaka, Wihongi]
    - id: samoan
      given: [Alofa, Amataga, Eseta, Faleupolu, Fetu, Filemu, Iakopo, Ioane, Lagi, Lanuola, Leota, Losa, Lupe,
        Malia, Maselino, Masina, Mataio, Pele, Penina, Sefo, Siaosi, Sina, Tavita, Teuila, Vaea]
      family: [Afamasaga, Aiono, Alailima, Amituanai, Aumua, Faleafa, Fepuleai, Fuimaono, Galuvao, Lauina,
        Leaupepe, Leiataua, Letuli, Maiava, Mulitalo, Niumata, Palepoi, Saolele, Seumanu, Sooalo, Tagaloa,
        Taulapapa, Toleafoa, Tuiasau, Vaifale]
    - id: mexican
      given: [Amparo, Aurelio, Benito, Celestino, Citlali, Consuelo, Efraín, Eulalia, Fermín, Graciela,
        Hilario, Inés, Itzel, Jacinto, Leonor, Lázaro, Macario, Marisol, Nayeli, Ofelia, Ramiro, Rocío, Rubén,
        Ulises, Xóchitl]
      family: [Alcántara, Arreola, Barragán, Becerra, Bustamante, Carrasco, Cervera, Cisneros, Escamilla,
        Galindo, Garibay, Lozano, Madrigal, Montaño, Nájera, Olvera, Orozco, Quiroz, Rentería, Saldaña, Tapia,
        Treviño, Urbina, Valadez, Zamudio]
    - id: haitian
      given: [Anaïse, Clairmise, Célestin, Dieudonné, Edwige, Fabienne, Fritznel, Guerda, Guerline, Jocelyn,
        Kettly, Lovelie, Ludovic, Magalie, Manno, Mirlande, Nadège, Odilon, Renel, Roseline, Sonson, Wideline,
        Wilner, Yolette, Évens]
      family: [Alcindor, Beauvais, Belizaire, Bellevue, Bienaimé, Cadet, Casséus, Chéry, Delva, Dorcé, Dorvil,
        Désir, Fleurant, Gédéon, Jolicœur, Lafleur, Laguerre, Mondésir, Noël, Prophète, Pétion, Sainvil,
        Théus, Valcin, Étienne]
    - id: quechua
      given: [Achik, Anka, Atuq, Chaska, Illapa, Illari, Inti, Kallpa, Killa, Kukuli, Kuntur, Kusi, Llariku,
        Mayu, Nina, Pacha, Qori, Rumi, Sami, Sayri, Sisa, Sumaq, Tika, Urpi, Wayra]
      family: [Anco, Apaza, Ayala, Cahuana, Callañaupa, Ccori, Challco, Champi, Choque, Condori, Cusihuamán,
        Huallpa, Huamán, Huanca, Llanos, Mamani, Mayta, Pacco, Paucar, Poma, Quispe, Sullca, Ticona, Vilca,
        Yucra]
    - id: brazilian
      given: [Aparecida, Benedito, Caio, Cauã, Conceição, Dalva, Davi, Edilson, Estêvão, Flávia, Geraldo,
        Iara, Iracema, Jandira, Joaquim, Jurema, Lourdes, Luzia, Moacir, Nilton, Otávio, Raimunda, Severino,
        Ubirajara, Zilda]
      family: [Albuquerque, Amorim, Bezerra, Brandão, Caldeira, Carneiro, Dantas, Esteves, Falcão, Figueira,
        Fontes, Furtado, Lacerda, Macedo, Meireles, Nogueira, Pacheco, Peixoto, Pimentel, Queiroga, Rezende,
        Sampaio, Siqueira, Teles, Valadão]
