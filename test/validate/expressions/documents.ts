// Texts for the decoders. The checks must have Terraform's value or refusal for each DECIDED one. For an AWKWARD one they
// may also have no answer.
const words = (text: string) => text.trim().split(/\s+/);

const SCALARS = [
  ...words("y Y yes Yes YES yEs n N no NO on On off OFF true True TRUE tRue false ~ null Null NULL nULL"),
  ...words("0 -0 +1 010 0o17 0o8 -0o17 0x1F 0X1F -0x1F 0b11 1_000 1:30 1. .5 -.5 1.10 1e3 1E-3 1e 0.1 .nan -.nan"),
  ...words("9007199254740991 0.1234567890123456789 10.0.0.0/16 1.2.3 fd00::/8 << = http://a/b?c#d Inf"),
  ...words("2024-01-02 2024-1-2 2024-02-30 2024-13-01 0000-01-01 2024-01-02T03:04:05Z 2024-01-02t3:4:5.678+01:30"),
  ...words("2024-01-02T03:04:05 2024-01-02T24:00:00Z 2024-01-02T03:04:05-00:00 2024-01-02T03:04:05,5Z 20240102"),
  ...["2024-01-02 03:04:05", "2024-01-02  3:04:05.5", "2024-01-02 03:04:05Z", "2024-01-02T03:04:05+25:00"],
  ...[
    '"yes"',
    "'010'",
    '"2024-01-02"',
    "''",
    "'it''s'",
    '"a\\tb\\u00e9\\x41\\n\\e\\0\\_"',
    '"e\\u0301"',
    "a # b",
    "a#b",
  ],
  ...["!!str 1", "!!str", "!!int 1", "!!float 1", "!!bool yes", "!!null ~", "!!binary aGk=", "!!timestamp 2024-01-02"],
  ...["!Ref a", "! a", "!!map {}", "!!seq []", "!x []", "*nothing", "&a [*a]"],
  ...[
    "|\n  a\n   b\n",
    "|-\n  yes\n",
    ">-\n  1.10\n",
    ">\n  a\n  b\n\n  c\n",
    "|+\n  a\n\n",
    "|\n",
    "|2\n   a\n",
    "|\n  a",
  ],
  ...["a\n  b\n\n  c", '"a\n  b\\\n  c"', "[a, b, ]", "{a: 1, b}", "[a: 1]", "[\n  a,\n  b\n]", '{"a":1}'],
  ...["[10.0.0.0/8, fd00::/8, http://a]", "{a:1}", "a\tb", "\ta"],
];

export const DECIDED_YAML = [
  ...SCALARS.map((scalar) => `key: ${scalar}`),
  ...words("on n 1.0 010 0x10 ~ 2024-01-02 '1' [a] {a} __proto__").map((key) => `${key}: 1`),
  ...["", "\n", "# nothing\n", "---\n", "---\n...\n", "null", "a", "--- a", "%YAML 1.1\n---\na: 1", "a: 1\n...\n"],
  ...["a: 1\n---\nb: 2", "a: 1\n---\n", "a: 1\na: 2", "a: 1\na: [2]", "yes: 1\ntrue: 2"],
  ...["\uFEFFa: 1", "a: 1\r\nb: |\r\n  c\r\n  d\r\n", "a: 1\rb: 2\r", "a:\n- 1\n-\n- - 2\n- b: 3\n  c: 4"],
  ...["a: &x {p: 1, q: 2}\nb:\n  <<: *x\n  p: 3", "a: &x {p: 1}\nb:\n  p: 3\n  <<: *x", "<<: {a: 1}\n<<: {b: 2}"],
  ...["<<: 1", "<<:", "a: &x 1\nb: &x 2\nc: *x", "a: &x 1\n*x : 2", "&x a: 1\nb: *x", "a: &x\nb: *x"],
];

export const AWKWARD_YAML = [
  ...[
    ...words(".inf -.INF 12345678901234567890 1e400 0xFFFFFFFFFFFFFFFF 0x1FFFFFFFFFFFFFFFF .5p1 [a?b] [:a] [a:] {a:}"),
    ...[
      '!!int "1"',
      "!!int 1_0",
      "!!int a",
      "!!binary a",
      "!!null a",
      "!!set {a}",
      '"\\"',
      '"\\/"',
      '"\\ud83d\\ude00"',
      '"\\\'"',
      "&a.b 1",
    ],
    ...[
      '"a\nb"',
      "[\na\n]",
      '"a"#b',
      "a: b",
      "@a",
      "a\u2028b",
      "a\u0085b",
      "\u0001",
      "|\n\ta",
      "2024-01-02T03:04:05+01:60",
    ],
  ].map((scalar) => `key: ${scalar}`),
  ...["%YAML 1.2\n---\na: 1", "a:\n\tb: 1", "-\ta", "a: 1\n\t\nb: 2", "? a\n: 1", ": 1", "...\n", "--- |\na\n"],
  ...["a: &x {p: 1}\nb:\n  <<: [*x, {q: 2}]", '"<<": {a: 1}', "!!merge <<: {a: 1}", "a: 1\n\uFEFFb: 2", "{a\n: 1}"],
];

export const DECIDED_CSV = [
  ...[
    "",
    "\n",
    "a",
    "a,b\n",
    "a,b\n1,2",
    "a,b\r\n1,2\r\n",
    "a,b\r1,2\r",
    "a,b\n1,2\r",
    "\n\na,b\n\n1,2\n\n",
    "a,b\n,\n",
  ],
  ...[
    "\uFEFFa,b\n1,2",
    '\uFEFF"a",b\n1,2',
    "a;b\n1;2",
    'a;b\n"1";2',
    "a\tb\n1\t2",
    "a, b\n1 , 2",
    "a,a\n1,2",
    "a,\n1,2",
  ],
  ...["a,b\n1", "a,b\n1,2,3", "a,b\n \n1,2", 'a\n""\n', 'a\n"1,""2""\r\n3"', 'a\n1"2', 'a\n"1"2', 'a\n "1"', 'a\n"1'],
  ...["a\n#1", "__proto__,1\nx,y", "a\n1\r\r\n", "a\n\\n"],
];

export const DECIDED_TEMPLATES = [
  ...["", "plain", "${n}", "${list}", "${n}\n", "a\r\n${n}\r\n", "\uFEFF${n}", "\uFEFFa", "$${n} %%{n} $n 5%", 'a\\n"'],
  ...["%{ for x in list ~}\n- ${x}\n%{ endfor ~}\n", "%{ for x in list ~}\r\n- ${x}\r\n%{~ endfor }\r\n"],
  ...["%{ if n > 1 }a%{ else }b%{ endif }", "${jsonencode({ for x in list : x => n })}", '${file("lf.txt")}'],
  ...["${other}", "${path.module}", "${true ? 1 : other}", "${try(other, 1)}", "${list[5]}", "${nothing}x"],
];

export const AWKWARD_TEMPLATES = ["${", "%{ if true }", '${templatefile("lf.txt", {})}', "a\r${n}", "$$${n}"];
