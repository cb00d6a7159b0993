; Inno Setup's recipe. for_windows.py defines Version, Identifier, App and Icon.
[Setup]
AppId={#Identifier}
AppName=Pantheon Desktop
AppVersion={#Version}
AppPublisher=The Pantheon Desktop contributors
DefaultDirName={autopf}\Pantheon Desktop
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
PrivilegesRequiredOverridesAllowed=dialog
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
ChangesAssociations=yes
SetupIconFile={#Icon}
UninstallDisplayIcon={app}\pantheon-desktop.exe
SolidCompression=yes
WizardStyle=modern

; An upgrade must not leave the old version's libraries behind.
[InstallDelete]
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#App}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Pantheon Desktop"; Filename: "{app}\pantheon-desktop.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.pantheon"; ValueType: string; ValueData: "PantheonDesktop.Campaign"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\PantheonDesktop.Campaign"; ValueType: string; ValueData: "Pantheon Desktop campaign"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\PantheonDesktop.Campaign\DefaultIcon"; ValueType: string; ValueData: "{app}\pantheon-desktop.exe,0"
Root: HKA; Subkey: "Software\Classes\PantheonDesktop.Campaign\shell\open\command"; ValueType: string; ValueData: """{app}\pantheon-desktop.exe"" ""%1"""

[Run]
Filename: "{app}\pantheon-desktop.exe"; Description: "Open Pantheon Desktop"; Flags: nowait postinstall skipifsilent
