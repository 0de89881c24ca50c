title: Lantern Carriers
levels: {lowest: 1, highest: 3}
values: {stride: 4}
