"""Published digests of the official known-answer files, each with its source."""

# SHA-512 of CROSS 2.2's 100-case response files, as published in
# CROSS-signature/CROSS-implementation at commit bfe09f0d42bac343522b6bd41abb9692df3e0c49.
CROSS_WHOLE_FILE = {
    "cross-rsdp-1-fast": "57e2a5a1046dd15ca9bb8c6382d5eb6df8cb65d9ed57f1f81dfe497cfa13a4be"
    "c4b26119323123a669fdfd9f7b1b2d4c451292e5802f7c7aabde399b0701dace",
    "cross-rsdp-1-balanced": "1701e4dfe2c18acc8e60eb961484f0774b1e80278fca6a5b07e16bec5f2475e7"
    "421a99a481306b48de2e68744c4fd6649aa72dcca2a737622c2da325e991b55c",
    "cross-rsdp-1-small": "6e0f8ee1443664b42bc2bac98560c6bedb685f35d71f1cd9ffa9f3eec876d81e"
    "07a036f5a5213d529dba81dae72e5d896ac596c22ce4e9a0c7a759107ababe2a",
    "cross-rsdp-3-fast": "9f4dbf2139c17e79eb5c4b3a788b069c9f9adcf1481c719d1c948aa75d44893b"
    "2ef9f7b8f0c7711c1825b9e5c74bce8e6d657be358e412b72e007a48c1b08ae2",
    "cross-rsdp-3-balanced": "5ae741911d2e413c351968bb6734cc0bdd0910a3194bb0af0ac75852f8843233"
    "b6828e2456470dbe3cf24d6ad0c183045840655e44d9fe9b51ede4e3299a7705",
    "cross-rsdp-3-small": "f8c3c8b9721242bed18cfae7a392ed76e7b9ceff11491947164ea197afc2d89b"
    "72a6a5014725e1ba51643a11cb4ddd88e3f9bcacbeacb9b5139c247e699cce80",
    "cross-rsdp-5-fast": "1422fa5b05aff4b0345f52fd6a38d6e774d92385f3e89e7d6b06112f3bfa1824"
    "4ad014e423eece15d913958ee5f375a2d917a09200fc31e8c4a4fff3f613bf7d",
    "cross-rsdp-5-balanced": "fa561477d8087ae3f464457488e0a13c72caaa433cafdf21bbeb301d66589166"
    "b4acc401eaf646d298a4bca9639156a65e44abc0255b2ddcb055ecd0169e2c14",
    "cross-rsdp-5-small": "ac5e823525d56859bd7c960c55f6df3addad38c775db6ef24aec18cde9d0d6ad"
    "c9002a9e93229571f4e7890e61370ef97165b44ec809688c6f8b028d183cce7d",
    "cross-rsdpg-1-fast": "f4e5ad71af9952611c2e0e9344e9408e135c237cd82dc688ab91ae4b17a18831"
    "7e91bd80f53cf1f6686ffd762578f1fb23f3a1c1891b4844c192f8407db1a6f8",
    "cross-rsdpg-1-balanced": "dcd60cb89ab39c3c0cabcd016fd65335ecb77816d72f8e29b9ab0dfddc6d9ac4"
    "3e265893aa5bf660d6a2ac8ac0369b302631d25f91d07a89d58b7e8d565d1295",
    "cross-rsdpg-1-small": "ca53033461ac76467a2024c5e09d5152e3d4fe2897cc07f047906427749151b6"
    "9087c37752d45490b6f70d612d30099af3557d20151d43cb7b2f3a734130d43b",
    "cross-rsdpg-3-fast": "ad906bfcd3d45484892f4f9ee8a01d2b9892dd73201dfe5c5b57a9a822a51d28"
    "b6684f9aa79a52d8a78483ebbf38a306fb98a0f289a6a515063fa67fcac08fe7",
    "cross-rsdpg-3-balanced": "56fb0d7d0afc85b0e2ab5b90abb3112e0be199aaa6c312fbdf91e9ce76e18b1a"
    "6ebdf7b1950e5ce3da39d0fa55ed23b4746d7ed944560143302600af93e7cc8b",
    "cross-rsdpg-3-small": "fa57c90dfcd0541922389b649ef90621e6d0f52b08c5e73026f5c7a72ad857da"
    "bcc9b80ca2aa9c129e83a813190431e0e90541612676541dc3384491bac27e9b",
    "cross-rsdpg-5-fast": "1f66f474ae71ad852c41073c09e537219f3d08a76eda9ed208c3e030f56f60ba"
    "c8f2afabb9705ca487e20565fcd9e9ec336ece3b9310be4ed7c0d42bf6bd5199",
    "cross-rsdpg-5-balanced": "729d93dcbc38ee3692a411d59bc6ecaaa34be37a4b4c4befa76060a0c3cd12fb"
    "6172fe91840fc38b473ed58c04c34aee18f46b1a67f7fe390498af569025f9e5",
    "cross-rsdpg-5-small": "aeab71a188c517c3cf163cdc9160e5edd578d8df09dfcce12d840ab3c6aca0d8"
    "d8250e5488306c8bfe02b42fdaed1cc5552291a644ef09932a2b76bfb01df5c0",
}

# SHA-256 of the first case alone, from tests/KATs in open-quantum-safe/liboqs at commit
# 8979276ad1eb008215aa78a3c56b3649f604bbb1.
CROSS_FIRST_CASE = {
    "cross-rsdp-1-fast": "0e4818ec4a37211a00b475583d3b3104db68ad59f4434811ce99fdb5aa72a865",
    "cross-rsdp-1-balanced": "1261083807232119c1f0a5b0d9f958fb8cf8e5a7b897cc4b7c30336cf12da989",
    "cross-rsdp-1-small": "03f9dbb00d53f17d0c4bb02b3dbb0494f187f506cb3ca9535c76713be544f3ff",
    "cross-rsdp-3-fast": "0915191f5226bda897c52cc60dde8781bbc0a80a6c9e244d1c203879b529ef10",
    "cross-rsdp-3-balanced": "1448df5fe764c2acb3e91a119d0618a8a84fd3526f80e4f824f8f19fdf448782",
    "cross-rsdp-3-small": "b32ef5358952748175be84dd079a73e9dca94de05f601cea49faf52f82510c94",
    "cross-rsdp-5-fast": "7143d97f4684a50768655e3f228750eb1c263ec5b6417e3670e43fcfa4d900a7",
    "cross-rsdp-5-balanced": "92e32af22fe24d56b8f5685896894607ea4e23b690aecd5d9a08bc21be8555ec",
    "cross-rsdp-5-small": "dc20577319512a0063a26c5efd2f45aa11975c9b6e096e629de206a8530868ef",
    "cross-rsdpg-1-fast": "6307d2f5b7744e07d05c8b98b200083df028e3861db89a0b6f5db8252c264560",
    "cross-rsdpg-1-balanced": "97be93b48229095f49d8a70eecd68903dd9c2088c0a723bc576751abf98e319e",
    "cross-rsdpg-1-small": "e185f0e65cf0872ecf0e40da2495c4d8788517da85a373ae79a5bde1f6591a6d",
    "cross-rsdpg-3-fast": "881bd9fc1071bab7069af9870e1549740fda667c562f698f4989725f5a1b2044",
    "cross-rsdpg-3-balanced": "19854388a5e75f0253d08ea62283705ea22cd7c27088c66669dfb642a66e958f",
    "cross-rsdpg-3-small": "82d2e517bf1a932b5b9a215cffbb18897235244e48f9eca6aeb4362f4c6db9d6",
    "cross-rsdpg-5-fast": "ce480adf4d0afa394edc7fb319217c980bef7d6d8425890c165b7971619aa6f5",
    "cross-rsdpg-5-balanced": "28a2ba0cf39555b392a770d34f7645b8b17c3e7f18b3ea59bd7ec0beb41b48d6",
    "cross-rsdpg-5-small": "f4fc8719a1bf18bc016ea7b2d172110cf82bc464d595014d9f4a72b6eb196470",
}

# SHA-256 of the response files of the HQC team's releases v5.0.0 and v5.1.0, as recorded in
# mjosaarinen/hqc-py and dyber-pqc/libpqc-dyber.
HQC = {
    ("hqc-1", "5.0"): "84c3812eedbddde674e0a5370ecc9bfd0f71a0006cf7bcf2b1e2e26363d638a7",
    ("hqc-3", "5.0"): "ba3f3d1e70fe73c666bede150ca7dbd0f332fc02959fe5178f8de8141b712b14",
    ("hqc-5", "5.0"): "43dd50d6f91d9d85085558e66e2ec0168b403ded47c6dad43cd2acfddca2f618",
    ("hqc-1", "5.1"): "c3f6ce304a00685e3aa356ef7cd81dbb35d985a1ff7123610bed9582e3638c1e",
    ("hqc-3", "5.1"): "7dcb2b670d1e108c0d7dc0c88b466c63c121de5ac4f96fd2e868c7040065a4ff",
    ("hqc-5", "5.1"): "e5066df4ec3dbe012d60a4a66ce5e0c2f1996d11af8a8eb66333f15b51095edb",
}

# SHA-256 of the first case and of all 100: tests/KATs of open-quantum-safe/liboqs, commit 8979276a.
ML_KEM = {
    "ml-kem-512": {
        1: "c70041a761e01cd6426fa60e9fd6a4412c2be817386c8d0f3334898082512782",
        100: "74b470e797cbdbd589a31d387d36c72aad5033446ab5159bf4014c24652b1173",
    },
    "ml-kem-768": {
        1: "5352539586b6c3df58be6158a6250aeff402bd73060b0a3de68850ac074c17c3",
        100: "e5d6911117c708d8342702db222f66bef5ac5b0314fb8bc36eb22a536c9b34fb",
    },
    "ml-kem-1024": {
        1: "f580d851e5fb27e6876e5e203fa18be4cdbfd49e05d48fec3d3992c8f43a13e6",
        100: "81d1ae0468f62154885b6f2a293c0eb48f9339645357a88bbbc186c57ab0ace0",
    },
}

# SHA-256 of the response file's first case and of all 100, from tests/KATs in liboqs, commit
# 8979276ad1eb008215aa78a3c56b3649f604bbb1.
NTRU = {
    "ntruhps2048509": {
        1: "fc314366fbe795e2db6d29abb9f5b2ff43f0f608d0bd66161f9450364f0d271b",
        100: "d204a151fd8d10e0f6fe484d55362d779fbcb468ac5ae2cd18409b1fd76b4641",
    },
    "ntruhps2048677": {
        1: "33e2cad6c2a2f17991517050d7a1b745908c84b8283a4e0f07dbe6f62d166507",
        100: "3489450d349454bf4914f7947a33ebc6bc5e16d15d19da6820a8168e125a1084",
    },
    "ntruhps4096821": {
        1: "1a8382ae0c801a43cf461c98d22743f5b2d8a1ffed1b1df0dd767de2c2874597",
        100: "143f43534b9705f6485b4a3f1cefda3283f12550e88e294c743b72a9f7d3fcba",
    },
    "ntruhrss701": {
        1: "501e000c3eb374ffbfb81b0f16673a6282116465936608d7d164b05635e769e8",
        100: "684d7e77641399b136fbb4b9261bdca6e83887453a0565e2aef3540821138ada",
    },
}
